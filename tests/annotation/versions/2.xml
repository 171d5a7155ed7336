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
          <attributes>
            <attribute>
              <name>age</name>
              <mutable>False</mutable>
              <input_type>number</input_type>
              <default_value>0</default_value>
              <values>-1000000
1000000
0.01</values>
            </attribute>
            <attribute>
              <name>note</name>
              <mutable>True</mutable>
              <input_type>text</input_type>
              <default_value></default_value>
              <values></values>
            </attribute>
          </attributes>
        </label>
        <label>
          <name>cat</name>
          <attributes>
            <attribute>
              <name>coat</name>
              <mutable>False</mutable>
              <input_type>radio</input_type>
              <default_value>grey</default_value>
              <values>grey
tabby</values>
            </attribute>
            <attribute>
              <name>asleep</name>
              <mutable>True</mutable>
              <input_type>checkbox</input_type>
              <default_value>false</default_value>
              <values>false</values>
            </attribute>
          </attributes>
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
  <track id="2" label="cat" source="manual" group_id="1" name="Mïa">
    <box frame="0" xtl="10" ytl="20" xbr="40" ybr="60" outside="0" occluded="0" keyframe="1" z_order="0">
      <attribute name="coat">tabby</attribute>
      <attribute name="asleep">false</attribute>
    </box>
    <box frame="1" xtl="11.25" ytl="20" xbr="41.38" ybr="60" rotation="355" outside="0" occluded="0" keyframe="0" z_order="0">
      <attribute name="coat">tabby</attribute>
      <attribute name="asleep">false</attribute>
    </box>
    <box frame="2" xtl="12.5" ytl="20" xbr="42.75" ybr="60" rotation="350" outside="0" occluded="0" keyframe="1" state="interpolated" z_order="0">
      <attribute name="coat">tabby</attribute>
      <attribute name="asleep">true</attribute>
    </box>
    <box frame="3" xtl="13.75" ytl="20" xbr="44.13" ybr="60" rotation="345" outside="0" occluded="0" keyframe="0" z_order="0">
      <attribute name="coat">tabby</attribute>
      <attribute name="asleep">true</attribute>
    </box>
    <box frame="4" xtl="15" ytl="20" xbr="45.5" ybr="60" rotation="340" outside="0" occluded="1" keyframe="1" z_order="0">
      <attribute name="coat">tabby</attribute>
      <attribute name="asleep">true</attribute>
    </box>
    <box frame="5" xtl="15" ytl="20" xbr="45.5" ybr="60" rotation="340" outside="1" occluded="0" keyframe="1" z_order="0">
      <attribute name="coat">tabby</attribute>
      <attribute name="asleep">true</attribute>
    </box>
  </track>
  <track id="5" label="zebra" source="auto">
    <box frame="8" xtl="1" ytl="2" xbr="31" ybr="42" outside="0" occluded="0" keyframe="1" z_order="0">
      <attribute name="age">3.5</attribute>
      <attribute name="note"></attribute>
    </box>
    <box frame="9" xtl="2" ytl="2" xbr="32" ybr="42" outside="0" occluded="0" keyframe="1" state="doubtful" z_order="2">
      <attribute name="age">3.5</attribute>
      <attribute name="note">&lt;é&gt;</attribute>
    </box>
    <box frame="10" xtl="2" ytl="2" xbr="32" ybr="42" outside="1" occluded="0" keyframe="1" z_order="2">
      <attribute name="age">3.5</attribute>
      <attribute name="note">&lt;é&gt;</attribute>
    </box>
    <box frame="11" xtl="4" ytl="2" xbr="34" ybr="42" outside="0" occluded="0" keyframe="1" z_order="2">
      <attribute name="age">3.5</attribute>
      <attribute name="note">&lt;é&gt;</attribute>
    </box>
  </track>
  <track id="7" label="zebra" source="manual" group_id="1">
    <polygon frame="11" keyframe="1" outside="0" occluded="0" points="1,2;30,4;5,60" z_order="0"></polygon>
  </track>
  <image id="3" name="frame_000003" width="320" height="240">
    <tag label="cat" source="manual"></tag>
  </image>
</annotations>
