<?xml version="1.0"?>
<!-- Two spirals unwind, stop together, and are drawn back along their own paths. Each bullet is told how long it has until the stop. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="play"><param>$time+270</param><param>floor(5+7*$rank+3*(1-$health/$full_health))</param><param>$rand*360</param></actionRef>
        <wait>60</wait>
        <repeat>
          <times>4</times>
          <action>
            <repeat>
              <times>floor(10+16*$rank)</times>
              <action>
                <fire>
                  <direction type="sequence">360/floor(10+16*$rank)</direction>
                  <speed>1.5</speed>
                  <bulletRef label="present"/>
                </fire>
              </action>
            </repeat>
            <fire>
              <direction type="aim">0</direction>
              <speed>1.5</speed>
              <bulletRef label="present"/>
            </fire>
            <wait>40</wait>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <action label="play">
    <repeat>
      <times>24</times>
      <action>
        <fire>
          <direction type="absolute">$3+($1-$time)*0.36</direction>
          <speed>1.9</speed>
          <bulletRef label="forward"><param>$1-$time</param><param>0.2</param><param>1.9</param></bulletRef>
        </fire>
        <repeat>
          <times>$2-1</times>
          <action>
            <fire>
              <direction type="sequence">360/$2</direction>
              <speed>1.9</speed>
              <bulletRef label="forward"><param>$1-$time</param><param>0.2</param><param>1.9</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <fire>
          <direction type="absolute">$3-($1-$time)*0.36</direction>
          <speed>1.5</speed>
          <bulletRef label="counter"><param>$1-$time</param><param>-0.2</param><param>1.5</param></bulletRef>
        </fire>
        <repeat>
          <times>$2-1</times>
          <action>
            <fire>
              <direction type="sequence">360/$2</direction>
              <speed>1.5</speed>
              <bulletRef label="counter"><param>$1-$time</param><param>-0.2</param><param>1.5</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>10</wait>
      </action>
    </repeat>
  </action>
  <action label="run">
    <changeDirection><direction type="sequence">$2</direction><term>$1</term></changeDirection>
    <wait>$1</wait>
    <fire>
      <direction type="relative">180</direction>
      <speed>0</speed>
      <bulletRef label="held"><param>$1</param><param>$2</param><param>$3</param></bulletRef>
    </fire>
    <vanish/>
  </action>
  <bullet label="forward">
    <action>
      <actionRef label="run"><param>$1</param><param>$2</param><param>$3</param></actionRef>
    </action>
  </bullet>
  <bullet label="counter">
    <action>
      <actionRef label="run"><param>$1</param><param>$2</param><param>$3</param></actionRef>
    </action>
  </bullet>
  <bullet label="held">
    <action>
      <wait>50</wait>
      <changeSpeed><speed>$3</speed><term>1</term></changeSpeed>
      <changeDirection><direction type="sequence">0-$2</direction><term>$1</term></changeDirection>
      <wait>$1</wait>
      <vanish/>
    </action>
  </bullet>
  <bullet label="present"/>
</bulletml>
