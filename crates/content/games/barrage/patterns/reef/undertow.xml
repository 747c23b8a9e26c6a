<?xml version="1.0"?>
<!-- Rows of bubbles sink to the foot of the field, stop, and are dragged back up. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="absolute">90</direction><speed>-2.25+$rand*.3</speed><bulletRef label="sinking"/></fire>
        <repeat>
          <times>floor(8+10*$rank)</times>
          <action>
            <fire>
              <direction type="absolute">90</direction>
              <speed type="sequence">4.2/floor(8+10*$rank)</speed>
              <bulletRef label="sinking"/>
            </fire>
          </action>
        </repeat>
        <wait>75-25*$rank</wait>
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
        <bulletRef label="rising"><param>sin($time*2)</param></bulletRef>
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
