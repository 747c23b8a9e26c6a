<?xml version="1.0"?>
<!-- A pair of spots drifts out from the sun and settles. Each throws a spiral, the mirror of the other's. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="pair"><param>72+34*$rand</param><param>4.6+2*$rand</param><param>360*$rand</param></actionRef>
  </action>
  <action label="pair">
    <fire>
      <direction type="absolute">$1</direction>
      <speed>$2</speed>
      <bulletRef label="spot"><param>1</param><param>$3</param></bulletRef>
    </fire>
    <fire>
      <direction type="absolute">-$1</direction>
      <speed>$2</speed>
      <bulletRef label="spot"><param>-1</param><param>$3</param></bulletRef>
    </fire>
  </action>
  <bullet label="spot">
    <action>
      <changeSpeed><speed>0</speed><term>70</term></changeSpeed>
      <wait>72</wait>
      <fire><direction type="absolute">$1*$2</direction><speed>1.3</speed><bullet/></fire>
      <repeat>
        <times>5</times>
        <action>
          <repeat>
            <times>5</times>
            <action>
              <actionRef label="ring"><param>floor(5+10*$rank)</param><param>$1</param></actionRef>
              <wait>4</wait>
            </action>
          </repeat>
          <wait>22-10*$rank</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <action label="ring">
    <repeat>
      <times>$1</times>
      <action>
        <fire><direction type="sequence">$2*361.8/$1</direction><speed>1.3</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
