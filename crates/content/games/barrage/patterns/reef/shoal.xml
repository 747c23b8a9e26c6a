<?xml version="1.0"?>
<!-- Schools of fish stream out to the sides, wheel round, and dart at a player. -->
<bulletml type="vertical">
  <action label="top1">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="school"><param>1</param></actionRef>
        <wait>36</wait>
        <actionRef label="school"><param>-1</param></actionRef>
        <wait>36</wait>
      </action>
    </repeat>
  </action>
  <action label="school">
    <repeat>
      <times>7+12*$rank</times>
      <action>
        <fire>
          <direction type="absolute">180+$1*(88+$rand*26)</direction>
          <speed>2.8+$rand</speed>
          <bulletRef label="fish"><param>$1</param></bulletRef>
        </fire>
        <fire>
          <direction type="absolute">180+$1*(58+$rand*26)</direction>
          <speed>2.4+$rand</speed>
          <bulletRef label="fish"><param>$1</param></bulletRef>
        </fire>
        <wait>3</wait>
      </action>
    </repeat>
  </action>
  <bullet label="fish">
    <action>
      <changeSpeed><speed>1.2</speed><term>60</term></changeSpeed>
      <changeDirection><direction type="sequence">$1*-.7</direction><term>60</term></changeDirection>
      <wait>62</wait>
      <changeDirection><direction type="aim">$rand*36-18</direction><term>22</term></changeDirection>
      <changeSpeed><speed>1.9+1.1*$rank</speed><term>50</term></changeSpeed>
    </action>
  </bullet>
  <action label="top2">
    <repeat>
      <times>9999</times>
      <action>
        <fire>
          <direction type="absolute">$rand*360</direction>
          <speed>1</speed>
          <bulletRef label="bubble"/>
        </fire>
        <actionRef label="ring"><param>12+24*$rank</param><param>1</param></actionRef>
        <wait>64</wait>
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
          <bulletRef label="bubble"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="bubble"/>
</bulletml>
