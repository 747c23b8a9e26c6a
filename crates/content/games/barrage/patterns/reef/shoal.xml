<?xml version="1.0"?>
<!-- Schools of fish stream out to the sides, wheel right round, and dart at a player. -->
<bulletml type="vertical">
  <action label="top1">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>4+8*$rank</times>
          <action>
            <fire>
              <direction type="absolute">180+1*(30+$rand*5)</direction>
              <speed>3.6+$rand*.3</speed>
              <bulletRef label="fish"><param>1</param></bulletRef>
            </fire>
            <fire>
              <direction type="absolute">180+1*(48+$rand*5)</direction>
              <speed>4+$rand*.3</speed>
              <bulletRef label="fish"><param>1</param></bulletRef>
            </fire>
            <fire>
              <direction type="absolute">180+1*(66+$rand*5)</direction>
              <speed>3.6+$rand*.3</speed>
              <bulletRef label="fish"><param>1</param></bulletRef>
            </fire>
            <wait>7</wait>
          </action>
        </repeat>
        <wait>60-56*$rank</wait>
        <repeat>
          <times>4+8*$rank</times>
          <action>
            <fire>
              <direction type="absolute">180+-1*(30+$rand*5)</direction>
              <speed>3.6+$rand*.3</speed>
              <bulletRef label="other_fish"><param>-1</param></bulletRef>
            </fire>
            <fire>
              <direction type="absolute">180+-1*(48+$rand*5)</direction>
              <speed>4+$rand*.3</speed>
              <bulletRef label="other_fish"><param>-1</param></bulletRef>
            </fire>
            <fire>
              <direction type="absolute">180+-1*(66+$rand*5)</direction>
              <speed>3.6+$rand*.3</speed>
              <bulletRef label="other_fish"><param>-1</param></bulletRef>
            </fire>
            <wait>7</wait>
          </action>
        </repeat>
        <wait>60-56*$rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="fish">
    <action>
      <actionRef label="swim"><param>$1</param></actionRef>
    </action>
  </bullet>
  <bullet label="other_fish">
    <action>
      <actionRef label="swim"><param>$1</param></actionRef>
    </action>
  </bullet>
  <action label="swim">
    <wait>36</wait>
    <changeSpeed><speed>1.9</speed><term>40</term></changeSpeed>
    <changeDirection><direction type="sequence">$1*3.4</direction><term>90</term></changeDirection>
    <wait>90</wait>
    <changeDirection><direction type="aim">$rand*22-11</direction><term>20</term></changeDirection>
    <changeSpeed><speed>1.8+.9*$rank</speed><term>50</term></changeSpeed>
  </action>
  <action label="top2">
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="absolute">$rand*360</direction><speed>1.1</speed><bulletRef label="bubble"/></fire>
        <repeat>
          <times>floor(12+24*$rank)-1</times>
          <action>
            <fire>
              <direction type="sequence">360/floor(12+24*$rank)</direction>
              <speed>1.1</speed>
              <bulletRef label="bubble"/>
            </fire>
          </action>
        </repeat>
        <wait>64</wait>
      </action>
    </repeat>
  </action>
  <bullet label="bubble"/>
</bulletml>
