<?xml version="1.0"?>
<!-- Spots drift out from the sun, settle, and each throws a spiral of its own. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">100</direction>
          <speed>5.4</speed>
          <bulletRef label="spot"><param>1</param></bulletRef>
        </fire>
        <fire>
          <direction type="absolute">260</direction>
          <speed>5.4</speed>
          <bulletRef label="spot"><param>-1</param></bulletRef>
        </fire>
        <wait>130</wait>
        <fire>
          <direction type="absolute">70</direction>
          <speed>3</speed>
          <bulletRef label="spot"><param>-1</param></bulletRef>
        </fire>
        <fire>
          <direction type="absolute">290</direction>
          <speed>3</speed>
          <bulletRef label="spot"><param>1</param></bulletRef>
        </fire>
        <wait>130</wait>
      </action>
    </repeat>
  </action>
  <bullet label="spot">
    <action>
      <changeSpeed><speed>0</speed><term>70</term></changeSpeed>
      <wait>72</wait>
      <fire><direction type="absolute">$rand*360</direction><speed>1.1</speed><bullet/></fire>
      <repeat>
        <times>20</times>
        <action>
          <actionRef label="ring"><param>3+8*$rank</param><param>1.1+.3*$rank</param></actionRef>
          <fire><direction type="sequence">$1*7</direction><speed>1.1+.3*$rank</speed><bullet/></fire>
          <wait>9</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <action label="ring">
    <repeat>
      <times>$1</times>
      <action>
        <fire><direction type="sequence">360/($1-$1%1)</direction><speed>$2</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
