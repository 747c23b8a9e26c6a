<?xml version="1.0"?>
<!-- Flares arc across the field, and their trails fall away as embers. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="aim">62</direction>
          <speed>3.4</speed>
          <bulletRef label="flare"><param>-1</param></bulletRef>
        </fire>
        <fire>
          <direction type="aim">-62</direction>
          <speed>3.4</speed>
          <bulletRef label="flare"><param>1</param></bulletRef>
        </fire>
        <wait>76-30*$rank</wait>
        <fire>
          <direction type="aim">104</direction>
          <speed>3.8</speed>
          <bulletRef label="flare"><param>-1</param></bulletRef>
        </fire>
        <fire>
          <direction type="aim">-104</direction>
          <speed>3.8</speed>
          <bulletRef label="flare"><param>1</param></bulletRef>
        </fire>
        <wait>76-30*$rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="flare">
    <action>
      <changeDirection><direction type="sequence">$1*1.15</direction><term>90</term></changeDirection>
      <repeat>
        <times>90/(8-5*$rank)</times>
        <action>
          <wait>8-5*$rank</wait>
          <fire><direction type="relative">95</direction><speed>0.1</speed><bulletRef label="ember"/></fire>
          <fire><direction type="relative">-95</direction><speed>0.1</speed><bulletRef label="ember"/></fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="ember">
    <action>
      <wait>50</wait>
      <changeSpeed><speed>.9+.6*$rank</speed><term>90</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
