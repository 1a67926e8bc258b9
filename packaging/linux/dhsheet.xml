<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dhsheet">
    <comment>Dungeon Hero campaign</comment>
    <icon name="dhsheet"/>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.dhsheet"/>
  </mime-type>
</mime-info>
