<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-limpet-project">
    <comment>Limpet project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="app.limpet.Limpet"/>
    <glob pattern="*.limpet"/>
  </mime-type>
</mime-info>
