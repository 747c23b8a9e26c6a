<?xml version="1.0"?>
<!-- Rings are blown out, drawn back, and blown out again. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">0</direction><speed>4.8</speed><bulletRef label="breath"/></fire>
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>3</times>
          <action>
            <actionRef label="ring"><param>9+24*$rank</param><param>4.8</param></actionRef>
            <fire>
              <direction type="sequence">2.5</direction>
              <speed>4.8</speed>
              <bulletRef label="breath"/>
            </fire>
            <wait>9</wait>
          </action>
        </repeat>
        <wait>84-36*$rank</wait>
      </action>
    </repeat>
  </action>
  <action label="ring">
    <repeat>
      <times>$1</times>
      <action>
        <fire>
          <direction type="sequence">360/($1-$1%1)</direction>
          <speed>$2</speed>
          <bulletRef label="breath"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="breath">
    <action>
      <changeSpeed><speed>-1.2</speed><term>60</term></changeSpeed>
      <wait>78</wait>
      <changeSpeed><speed>1.4+.6*$rank</speed><term>60</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
