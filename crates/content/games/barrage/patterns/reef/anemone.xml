<?xml version="1.0"?>
<!-- Rings of petals curl one way and then the other, and weave through each other. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">0</direction><speed>2.6</speed><bulletRef label="left"/></fire>
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="leftward"><param>16+30*$rank</param><param>2.6</param></actionRef>
        <fire><direction type="sequence">5</direction><speed>2.6</speed><bulletRef label="right"/></fire>
        <wait>24-8*$rank</wait>
        <actionRef label="rightward"><param>16+30*$rank</param><param>2.6</param></actionRef>
        <fire><direction type="sequence">5</direction><speed>2.6</speed><bulletRef label="left"/></fire>
        <wait>24-8*$rank</wait>
      </action>
    </repeat>
  </action>
  <action label="leftward">
    <repeat>
      <times>$1</times>
      <action>
        <fire>
          <direction type="sequence">360/($1-$1%1)</direction>
          <speed>$2</speed>
          <bulletRef label="left"/>
        </fire>
      </action>
    </repeat>
  </action>
  <action label="rightward">
    <repeat>
      <times>$1</times>
      <action>
        <fire>
          <direction type="sequence">360/($1-$1%1)</direction>
          <speed>$2</speed>
          <bulletRef label="right"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="left">
    <action>
      <changeSpeed><speed>1.1+.4*$rank</speed><term>70</term></changeSpeed>
      <changeDirection><direction type="relative">-62</direction><term>110</term></changeDirection>
    </action>
  </bullet>
  <bullet label="right">
    <action>
      <changeSpeed><speed>1.1+.4*$rank</speed><term>70</term></changeSpeed>
      <changeDirection><direction type="relative">62</direction><term>110</term></changeDirection>
    </action>
  </bullet>
</bulletml>
