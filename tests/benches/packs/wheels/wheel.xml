<?xml version="1.0"?>
<!-- Seeds curl outward, slow down, and burst into three that fall. -->
<bulletml type="vertical">
  <action label="top">
    <fire>
      <direction type="sequence">23+$rand*4</direction>
      <speed>1.5+$rank</speed>
      <bulletRef label="seed"/>
    </fire>
    <wait>2</wait>
    <actionRef label="top"/>
  </action>
  <bullet label="seed">
    <action>
      <changeDirection><direction type="sequence">1.5</direction><term>50</term></changeDirection>
      <changeSpeed><speed>0.3</speed><term>70</term></changeSpeed>
      <wait>90</wait>
      <repeat>
        <times>3</times>
        <action>
          <fire>
            <direction type="sequence">360/3</direction>
            <bullet><action><accel><vertical>2</vertical><term>60</term></accel></action></bullet>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
</bulletml>
