<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-berm-recording">
    <comment>Berm recording</comment>
    <icon name="berm"/>
    <glob pattern="*.bermrec"/>
    <magic>
      <match type="string" offset="0" value="BERMREC\x1a"/>
    </magic>
  </mime-type>
</mime-info>
