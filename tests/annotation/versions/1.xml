<?xml version="1.0" encoding="utf-8"?>
<annotations>
  <version>1.1</version>
  <meta>
    <task>
      <id>1</id>
      <name>clip</name>
      <size>12</size>
      <mode>interpolation</mode>
      <overlap>0</overlap>
      <labels>
        <label>
          <name>zebra</name>
        </label>
        <label>
          <name>cat</name>
        </label>
      </labels>
      <segments>
        <segment>
          <id>1</id>
          <start>0</start>
          <stop>11</stop>
        </segment>
      </segments>
      <original_size>
        <width>320</width>
        <height>240</height>
      </original_size>
    </task>
  </meta>
  <track id="2" label="cat" source="manual" name="Mïa">
    <box frame="0" xtl="10" ytl="20" xbr="40" ybr="60" outside="0" occluded="0" keyframe="1" z_order="0"/>
    <box frame="1" xtl="11.25" ytl="20" xbr="41.38" ybr="60" outside="0" occluded="0" keyframe="0" z_order="0"/>
    <box frame="2" xtl="12.5" ytl="20" xbr="42.75" ybr="60" outside="0" occluded="0" keyframe="0" z_order="0"/>
    <box frame="3" xtl="13.75" ytl="20" xbr="44.13" ybr="60" outside="0" occluded="0" keyframe="0" z_order="0"/>
    <box frame="4" xtl="15" ytl="20" xbr="45.5" ybr="60" outside="0" occluded="1" keyframe="1" z_order="0"/>
    <box frame="5" xtl="15" ytl="20" xbr="45.5" ybr="60" outside="1" occluded="0" keyframe="1" z_order="0"/>
  </track>
  <track id="5" label="zebra" source="auto">
    <box frame="8" xtl="1" ytl="2" xbr="31" ybr="42" outside="0" occluded="0" keyframe="1" z_order="0"/>
    <box frame="9" xtl="2" ytl="2" xbr="32" ybr="42" outside="0" occluded="0" keyframe="1" state="doubtful" z_order="0"/>
    <box frame="10" xtl="2" ytl="2" xbr="32" ybr="42" outside="1" occluded="0" keyframe="1" z_order="0"/>
    <box frame="11" xtl="4" ytl="2" xbr="34" ybr="42" outside="0" occluded="0" keyframe="1" z_order="0"/>
  </track>
</annotations>
