<?xml version="1.0"?>
<!-- Each shard works out how far it is to a side and to the top, and is reflected by the nearer. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>4+6*$rank</times>
          <action>
            <actionRef label="star"><param>$age*0.55</param></actionRef>
            <wait>5</wait>
          </action>
        </repeat>
        <wait>36-22*$rank</wait>
        <repeat>
          <times>4+6*$rank</times>
          <action>
            <actionRef label="star"><param>0-$age*0.55</param></actionRef>
            <wait>5</wait>
          </action>
        </repeat>
        <wait>36-22*$rank</wait>
      </action>
    </repeat>
  </action>
  <action label="star">
    <actionRef label="shard"><param>$1+0</param></actionRef>
    <actionRef label="shard"><param>$1+40</param></actionRef>
    <actionRef label="shard"><param>$1+80</param></actionRef>
    <actionRef label="shard"><param>$1+120</param></actionRef>
    <actionRef label="shard"><param>$1+160</param></actionRef>
    <actionRef label="shard"><param>$1+200</param></actionRef>
    <actionRef label="shard"><param>$1+240</param></actionRef>
    <actionRef label="shard"><param>$1+280</param></actionRef>
    <actionRef label="shard"><param>$1+320</param></actionRef>
  </action>
  <action label="shard">
    <fire>
      <direction type="absolute">$1</direction>
      <speed>1.8</speed>
      <bulletRef label="ray"><param>$1</param><param>if(sin($1) &gt; 0, 636-640*$x, 640*$x-4) / max(abs(sin($1)), 0.01)</param><param>(480*$y-4) / max(cos($1), 0.01)</param></bulletRef>
    </fire>
  </action>
  <bullet label="ray">
    <action>
      <wait>min($2, $3, 900)/1.8</wait>
      <fire>
        <direction type="absolute">if($2 &lt; $3, 0-$1, 180-$1)</direction>
        <speed>1.4</speed>
        <bulletRef label="image"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="image"/>
</bulletml>
