<?xml version="1.0"?>
<!-- Each ring takes one step on each beat, and creeps between. The two colours step to opposite sides. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>floor(9+17*$rank)</times>
          <action>
            <fire>
              <direction type="sequence">360/floor(9+17*$rank)</direction>
              <speed>0</speed>
              <bulletRef label="tick"/>
            </fire>
          </action>
        </repeat>
        <repeat>
          <times>floor(9+17*$rank)</times>
          <action>
            <fire>
              <direction type="sequence">360/floor(9+17*$rank)</direction>
              <speed>0</speed>
              <bulletRef label="tock"/>
            </fire>
          </action>
        </repeat>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.6+$rank</speed>
          <bulletRef label="second"/>
        </fire>
        <wait>46</wait>
      </action>
    </repeat>
  </action>
  <action label="step">
    <changeSpeed><speed>$1</speed><term>8</term></changeSpeed>
    <wait>8</wait>
    <changeSpeed><speed>0.15</speed><term>28</term></changeSpeed>
    <wait>38</wait>
    <changeDirection><direction type="relative">$2</direction><term>1</term></changeDirection>
  </action>
  <bullet label="tick">
    <action>
      <repeat>
        <times>9999</times>
        <action>
          <actionRef label="step"><param>3.1</param><param>16</param></actionRef>
          <actionRef label="step"><param>3.1</param><param>-16</param></actionRef>
        </action>
      </repeat>
    </action>
  </bullet>
  <bullet label="tock">
    <action>
      <repeat>
        <times>9999</times>
        <action>
          <actionRef label="step"><param>2.4</param><param>-16</param></actionRef>
          <actionRef label="step"><param>2.4</param><param>16</param></actionRef>
        </action>
      </repeat>
    </action>
  </bullet>
  <bullet label="second"/>
</bulletml>
