# The countries in which a house's number stands before its street.
AU: true
CA: true
FR: true
GB: true
HK: true
IE: true
IL: true
IN: true
LU: true
MY: true
NZ: true
PH: true
SG: true
TH: true
US: true
VN: true
ZA: true
