<?xml version="1.0" encoding="UTF-8"?>
<LandXML xmlns="http://www.landxml.org/schema/LandXML-1.2" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.landxml.org/schema/LandXML-1.2 http://www.landxml.org/schema/LandXML-1.2/LandXML-1.2.xsd" version="1.2" date="1970-01-01" time="00:00:00" language="English" readOnly="false">
  <Units>
    <Metric areaUnit="squareMeter" linearUnit="meter" volumeUnit="cubicMeter" temperatureUnit="celsius" pressureUnit="milliBars"/>
  </Units>
  <CoordinateSystem name="ETRS89 / UTM zone 32N" epsgCode="25832"/>
  <Application name="Berm"/>
  <Surfaces>
    <Surface name="Design">
      <Definition surfType="TIN">
        <Pnts>
<P id="1">5412828.00000 452328.00000 210.30000</P>
<P id="2">5412828.00000 452336.00000 210.30000</P>
<P id="3">5412836.00000 452336.00000 210.30000</P>
<P id="4">5412836.00000 452328.00000 210.30000</P>
        </Pnts>
        <Faces>
<F>1 2 3</F>
<F>1 3 4</F>
        </Faces>
      </Definition>
    </Surface>
  </Surfaces>
</LandXML>
