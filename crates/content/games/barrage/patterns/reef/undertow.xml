<?xml version="1.0"?>
<!-- Two braids of bubbles sink to the foot of the field, stop, and are dragged back up. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="absolute">90</direction><speed>2.1*sin(1.7*$time)</speed><bulletRef label="sinking"/></fire>
        <fire><direction type="absolute">270</direction><speed>2.1*sin(1.7*$time)</speed><bulletRef label="sinking"/></fire>
        <wait>max(11-9*$rank,4)</wait>
      </action>
    </repeat>
  </action>
  <bullet label="sinking">
    <action>
      <accel><vertical>2.33</vertical><term>1</term></accel>
      <wait>125</wait>
      <accel><vertical>0</vertical><term>50</term></accel>
      <changeSpeed><speed>0</speed><term>50</term></changeSpeed>
      <wait>55</wait>
      <fire>
        <direction type="absolute">0</direction>
        <speed>0</speed>
        <bulletRef label="rising"><param>sin($time)*.6</param></bulletRef>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="rising">
    <action>
      <wait>15</wait>
      <changeSpeed><speed>1+.3*$rank</speed><term>60</term></changeSpeed>
      <wait>60</wait>
      <changeDirection><direction type="sequence">$1*.5</direction><term>60</term></changeDirection>
      <wait>60</wait>
      <changeDirection><direction type="sequence">$1*-.5</direction><term>120</term></changeDirection>
    </action>
  </bullet>
</bulletml>
