<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="app.limpet.Limpet" path="/app/limpet/Limpet/">
    <key name="window-size" type="(ii)">
      <default>(1120, 700)</default>
      <summary>The window’s width and height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="device" type="s">
      <default>''</default>
      <summary>The OpenCL device’s name; empty for the best one</summary>
    </key>
    <key name="mirror-cameras" type="b">
      <default>false</default>
      <summary>Whether a camera opens mirrored</summary>
    </key>
    <key name="capture-folder" type="ay">
      <default>b''</default>
      <summary>Where recordings and snapshots go; empty for the Videos and Pictures folders</summary>
    </key>
    <key name="pause-in-doubt" type="b">
      <default>false</default>
      <summary>Whether tracking in Annotate pauses when a box becomes doubtful or lost</summary>
    </key>
    <key name="fill-between-boxes" type="b">
      <default>true</default>
      <summary>Whether Annotate tracks the stretches beside a hand-placed box from both ends</summary>
    </key>
    <key name="timeline-lanes" type="i">
      <range min="2" max="100"/>
      <default>5</default>
      <summary>How many tracks the timeline in Annotate is tall enough for</summary>
    </key>
    <key name="export-format" type="s">
      <default>'yolo'</default>
      <summary>The format last exported</summary>
    </key>
    <key name="last-render" type="(sdd)">
      <default>('', 0, 0)</default>
      <summary>The effect, the padding and the bridge last rendered with</summary>
    </key>
    <key name="trails" type="b">
      <default>true</default>
      <summary>Whether targets leave trails</summary>
    </key>
    <key name="virtual-camera-effect" type="s">
      <choices>
        <choice value="follow"/>
        <choice value="blur"/>
        <choice value="pixelate"/>
        <choice value="boxes"/>
      </choices>
      <default>'follow'</default>
      <summary>What the virtual camera does to the picture</summary>
    </key>
    <key name="detector-presets" type="a{sv}">
      <default>{}</default>
      <summary>The Tune view’s saved settings, by name</summary>
    </key>
    <key name="tuned-detector" type="a{sv}">
      <default>{}</default>
      <summary>The Tune view’s present setting, which automatic starting uses</summary>
    </key>
  </schema>
</schemalist>
