<?xml version="1.0"?>
<!-- A fountain of pearls rises, and falls across the whole field. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>1+3.2*$rank</times>
          <action>
            <fire>
              <direction type="absolute">$rand*170-85</direction>
              <speed>.5+$rand*1.25</speed>
              <bulletRef label="pearl"/>
            </fire>
          </action>
        </repeat>
        <wait>2</wait>
      </action>
    </repeat>
  </action>
  <bullet label="pearl">
    <action>
      <accel><vertical>2.1+.5*$rank</vertical><term>170</term></accel>
      <wait>110</wait>
      <changeSpeed><speed>0.45</speed><term>160</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
