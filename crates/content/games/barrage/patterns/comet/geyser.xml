<?xml version="1.0"?>
<!-- Jets arch out from the wall, and fall. $slot is 1 on the left wall and -1 on the right. -->
<bulletml type="vertical">
  <action label="top">
    <wait>30</wait>
    <repeat>
      <times>3</times>
      <action>
        <repeat>
          <times>6+12*$rank</times>
          <action>
            <fire>
              <direction type="absolute">$slot*(62+$rand*22)</direction>
              <speed>1+$rand*1.5</speed>
              <bulletRef label="drop"/>
            </fire>
            <wait>3</wait>
          </action>
        </repeat>
        <wait>46</wait>
      </action>
    </repeat>
    <wait>9999</wait>
  </action>
  <bullet label="drop">
    <action>
      <accel><vertical>2.2</vertical><term>130</term></accel>
      <changeSpeed><speed>0.5</speed><term>190</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
