<?xml version="1.0"?>
<!-- Every bullet takes one step on each beat, and rests between. The two colours step to opposite sides. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>floor(16+28*$rank)</times>
          <action>
            <fire>
              <direction type="sequence">360/floor(16+28*$rank)</direction>
              <speed>0</speed>
              <bulletRef label="tick"/>
            </fire>
          </action>
        </repeat>
        <repeat>
          <times>floor(16+28*$rank)</times>
          <action>
            <fire>
              <direction type="sequence">360/floor(16+28*$rank)</direction>
              <speed>0</speed>
              <bulletRef label="tock"/>
            </fire>
          </action>
        </repeat>
        <fire>
          <direction type="aim">0</direction>
          <speed>0</speed>
          <bulletRef label="second"/>
        </fire>
        <fire>
          <direction type="aim">-14</direction>
          <speed>0</speed>
          <bulletRef label="second"/>
        </fire>
        <fire>
          <direction type="aim">14+$rand*4</direction>
          <speed>0</speed>
          <bulletRef label="second"/>
        </fire>
        <wait>46</wait>
      </action>
    </repeat>
  </action>
  <action label="step">
    <changeSpeed><speed>$1</speed><term>1</term></changeSpeed>
    <wait>1</wait>
    <changeSpeed><speed>0</speed><term>32</term></changeSpeed>
    <wait>45</wait>
    <changeDirection><direction type="relative">$2</direction><term>1</term></changeDirection>
  </action>
  <bullet label="tick">
    <action>
      <repeat>
        <times>9999</times>
        <action>
          <actionRef label="step"><param>3.9</param><param>24</param></actionRef>
          <actionRef label="step"><param>3.9</param><param>-24</param></actionRef>
        </action>
      </repeat>
    </action>
  </bullet>
  <bullet label="tock">
    <action>
      <repeat>
        <times>9999</times>
        <action>
          <actionRef label="step"><param>3</param><param>-24</param></actionRef>
          <actionRef label="step"><param>3</param><param>24</param></actionRef>
        </action>
      </repeat>
    </action>
  </bullet>
  <bullet label="second">
    <action>
      <repeat>
        <times>9999</times>
        <action>
          <actionRef label="step"><param>5.4</param><param>0</param></actionRef>
        </action>
      </repeat>
    </action>
  </bullet>
</bulletml>
