<?xml version="1.0"?>
<!-- Bolts zigzag out and fork, and then thunder rolls after them. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="strike"><param>1</param></actionRef>
        <actionRef label="strike"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>
  <action label="strike">
    <fire>
      <direction type="aim">$1*30</direction>
      <speed>2.6+.8*$rank</speed>
      <bulletRef label="bolt"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>floor(5+6*$rank)-1</times>
      <action>
        <fire>
          <direction type="sequence">360/floor(5+6*$rank)</direction>
          <speed>2.6+.8*$rank</speed>
          <bulletRef label="bolt"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
    <wait>60</wait>
    <repeat>
      <times>3</times>
      <action>
        <fire><direction type="absolute">$rand*360</direction><speed>3</speed><bulletRef label="thunder"/></fire>
        <repeat>
          <times>floor(16+28*$rank)-1</times>
          <action>
            <fire>
              <direction type="sequence">360/floor(16+28*$rank)</direction>
              <speed>3</speed>
              <bulletRef label="thunder"/>
            </fire>
          </action>
        </repeat>
        <fire><direction type="absolute">$rand*360</direction><speed>2.2</speed><bulletRef label="echo"/></fire>
        <repeat>
          <times>floor(8+14*$rank)-1</times>
          <action>
            <fire><direction type="sequence">360/floor(8+14*$rank)</direction><speed>2.2</speed><bulletRef label="echo"/></fire>
          </action>
        </repeat>
        <wait>16</wait>
      </action>
    </repeat>
    <wait>50-40*$rank</wait>
  </action>
  <bullet label="bolt">
    <action>
      <repeat>
        <times>1</times>
        <action>
          <wait>12</wait>
          <changeDirection><direction type="relative">$1*-60</direction><term>1</term></changeDirection>
          <wait>12+$rand*6</wait>
          <changeDirection><direction type="relative">$1*60</direction><term>1</term></changeDirection>
        </action>
      </repeat>
      <wait>8</wait>
      <fire>
        <direction type="relative">$1*25</direction>
        <speed>2.4+.6*$rank</speed>
        <bulletRef label="fork"><param>$1</param></bulletRef>
      </fire>
      <changeDirection><direction type="relative">$1*-60</direction><term>1</term></changeDirection>
      <wait>14</wait>
      <changeDirection><direction type="relative">$1*60</direction><term>1</term></changeDirection>
      <repeat>
        <times>5</times>
        <action>
          <wait>11</wait>
          <changeDirection><direction type="relative">$1*-60</direction><term>1</term></changeDirection>
          <wait>11+$rand*6</wait>
          <changeDirection><direction type="relative">$1*60</direction><term>1</term></changeDirection>
        </action>
      </repeat>
    </action>
  </bullet>
  <bullet label="fork">
    <action>
      <repeat>
        <times>6</times>
        <action>
          <wait>10</wait>
          <changeDirection><direction type="relative">$1*-50</direction><term>1</term></changeDirection>
          <wait>10+$rand*6</wait>
          <changeDirection><direction type="relative">$1*50</direction><term>1</term></changeDirection>
        </action>
      </repeat>
    </action>
  </bullet>
  <bullet label="thunder">
    <action>
      <changeSpeed><speed>1.2+.3*$rank</speed><term>50</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="echo">
    <action>
      <changeSpeed><speed>1</speed><term>50</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
