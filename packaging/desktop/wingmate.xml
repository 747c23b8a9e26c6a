<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-wingmate-replay">
    <comment>Wingmate replay</comment>
    <icon name="wingmate"/>
    <glob pattern="*.wmr"/>
  </mime-type>
  <mime-type type="application/x-wingmate-pack">
    <comment>Wingmate game</comment>
    <icon name="wingmate"/>
    <glob pattern="*.wmpack"/>
  </mime-type>
</mime-info>
