<?xml version="1.0" encoding="utf-8"?>
<annotations>
  <version>1.1</version>
  <meta>
    <job>
      <id>41</id>
      <size>6</size>
      <mode>interpolation</mode>
      <start_frame>10</start_frame>
      <stop_frame>20</stop_frame>
      <frame_filter>step=2</frame_filter>
      <segments><segment><id>41</id><start>0</start><stop>5</stop></segment></segments>
      <owner><username>ana</username><email></email></owner>
      <labels>
        <label>
          <name>car</name>
          <color>#33ddff</color>
          <type>any</type>
          <attributes>
            <attribute>
              <name>make</name><mutable>False</mutable><input_type>radio</input_type>
              <default_value>other</default_value>
              <values>Škoda &amp; co
other</values>
            </attribute>
            <attribute>
              <name>parked</name><mutable>True</mutable><input_type>checkbox</input_type>
              <default_value>false</default_value><values>false</values>
            </attribute>
            <attribute>
              <name>doors</name><mutable>False</mutable><input_type>number</input_type>
              <default_value>2</default_value>
              <values>2
6
1</values>
            </attribute>
            <attribute>
              <name>plate</name><mutable>True</mutable><input_type>text</input_type>
              <default_value></default_value><values></values>
            </attribute>
          </attributes>
        </label>
        <label>
          <name>road</name>
          <color>#fa3253</color>
          <type>any</type>
          <attributes>
            <attribute>
              <name>surface</name><mutable>False</mutable><input_type>select</input_type>
              <default_value>dry</default_value>
              <values>dry
wet</values>
            </attribute>
          </attributes>
        </label>
        <label>
          <name>body</name><color>#34d1b7</color><type>skeleton</type><attributes></attributes>
          <svg>&lt;circle r="1.5" cx="50" cy="20" data-label-name="head"&gt;&lt;/circle&gt;</svg>
        </label>
        <label>
          <name>head</name><color>#d12345</color><type>points</type><attributes></attributes><parent>body</parent>
        </label>
        <label><name>night</name><color>#000080</color><type>tag</type><attributes></attributes></label>
      </labels>
    </job>
    <dumped>2026-01-02 03:04:05.000000+00:00</dumped>
    <original_size><width>320</width><height>240</height></original_size>
  </meta>
  <track id="0" label="car" source="manual" group_id="3">
    <box frame="10" keyframe="1" outside="0" occluded="0" xtl="10.00" ytl="20.00" xbr="40.00" ybr="60.00" rotation="350.00" z_order="0">
      <attribute name="make">Škoda &amp; co</attribute><attribute name="parked">false</attribute>
      <attribute name="doors">4</attribute><attribute name="plate">007</attribute>
    </box>
    <box frame="12" keyframe="0" outside="0" occluded="0" xtl="12.00" ytl="20.00" xbr="42.00" ybr="60.00" rotation="10.00" z_order="0">
      <attribute name="make">Škoda &amp; co</attribute><attribute name="parked">false</attribute>
      <attribute name="doors">4</attribute><attribute name="plate">007</attribute>
    </box>
    <box frame="14" keyframe="1" outside="0" occluded="1" xtl="14.00" ytl="20.00" xbr="44.00" ybr="60.00" rotation="30.00" z_order="-2">
      <attribute name="make">Škoda &amp; co</attribute><attribute name="parked">true</attribute>
      <attribute name="doors">4</attribute><attribute name="plate"> &lt;b&gt;"two
lines"</attribute>
    </box>
    <box frame="16" keyframe="0" outside="0" occluded="1" xtl="20.00" ytl="20.00" xbr="50.00" ybr="60.00" rotation="30.00" z_order="-2">
      <attribute name="make">Škoda &amp; co</attribute><attribute name="parked">true</attribute>
      <attribute name="doors">4</attribute><attribute name="plate"> &lt;b&gt;"two
lines"</attribute>
    </box>
    <box frame="18" keyframe="1" outside="1" occluded="1" xtl="26.00" ytl="20.00" xbr="56.00" ybr="60.00" rotation="30.00" z_order="-2">
      <attribute name="make">Škoda &amp; co</attribute><attribute name="parked">true</attribute>
      <attribute name="doors">4</attribute><attribute name="plate"></attribute>
    </box>
  </track>
  <track id="1" label="road" source="manual" group_id="3">
    <polygon frame="18" keyframe="1" outside="0" occluded="0" points="1.00,2.00;30.00,4.00;5.00,60.00" z_order="1">
      <attribute name="surface">wet</attribute>
    </polygon>
    <polygon frame="20" keyframe="1" outside="1" occluded="0" points="1.00,2.00;30.00,4.00;5.00,60.00" z_order="1">
      <attribute name="surface">wet</attribute>
    </polygon>
  </track>
  <track id="2" label="road" source="file">
    <box frame="14" keyframe="1" outside="0" occluded="0" xtl="100.25" ytl="100.00" xbr="130.00" ybr="140.00" z_order="0">
      <attribute name="surface">dry</attribute>
    </box>
    <box frame="16" keyframe="1" outside="0" occluded="0" xtl="105.00" ytl="100.00" xbr="135.00" ybr="140.00" z_order="0">
      <attribute name="surface">dry</attribute>
    </box>
    <box frame="18" keyframe="0" outside="0" occluded="0" xtl="105.00" ytl="100.00" xbr="135.00" ybr="140.00" z_order="0">
      <attribute name="surface">dry</attribute>
    </box>
    <box frame="20" keyframe="0" outside="0" occluded="0" xtl="105.00" ytl="100.00" xbr="135.00" ybr="140.00" z_order="0">
      <attribute name="surface">dry</attribute>
    </box>
  </track>
  <track id="3" label="body" source="manual">
    <skeleton frame="20" keyframe="1" z_order="0">
      <points label="head" keyframe="1" outside="0" occluded="0" points="50.00,20.00">
      </points>
    </skeleton>
  </track>
  <track id="4" label="road" source="semi-auto">
    <mask frame="20" keyframe="1" outside="0" occluded="0" rle="1, 2, 3" left="4" top="5" width="3" height="2" z_order="0">
      <attribute name="surface">dry</attribute>
    </mask>
  </track>
  <image id="12" name="frame_000012" width="320" height="240">
    <tag label="night" source="manual">
    </tag>
    <ellipse label="road" source="manual" occluded="0" cx="9.00" cy="9.00" rx="4.00" ry="2.00" rotation="5.00" z_order="0">
      <attribute name="surface">wet</attribute>
    </ellipse>
  </image>
</annotations>
