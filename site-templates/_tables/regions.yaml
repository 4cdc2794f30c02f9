# The English names of states and provinces, by their codes or own names, as $fold gives them.

# United States
al: Alabama
ak: Alaska
az: Arizona
ar: Arkansas
ca: California
co: Colorado
ct: Connecticut
de: Delaware
dc: [District of Columbia, Washington DC]
fl: Florida
ga: Georgia
hi: Hawaii
id: Idaho
il: Illinois
in: Indiana
ia: Iowa
ks: Kansas
ky: Kentucky
la: Louisiana
me: Maine
md: Maryland
ma: Massachusetts
mass: Massachusetts
mi: Michigan
mn: Minnesota
ms: Mississippi
mo: Missouri
mt: Montana
ne: Nebraska
nv: Nevada
nh: New Hampshire
nj: New Jersey
nm: New Mexico
ny: New York
nc: North Carolina
nd: North Dakota
oh: Ohio
ok: Oklahoma
or: Oregon
pa: Pennsylvania
ri: Rhode Island
sc: South Carolina
sd: South Dakota
tn: Tennessee
tx: Texas
ut: Utah
vt: Vermont
va: Virginia
wa: [Washington, Western Australia]
wv: West Virginia
wi: Wisconsin
wy: Wyoming

# Canada
ab: Alberta
bc: British Columbia
mb: Manitoba
nb: New Brunswick
nl: Newfoundland and Labrador
ns: Nova Scotia
nt: [Northwest Territories, Northern Territory]
nu: Nunavut
'on': Ontario
pe: Prince Edward Island
qc: Quebec
sk: Saskatchewan
yt: Yukon

# Australia
act: Australian Capital Territory
nsw: New South Wales
qld: Queensland
sa: South Australia
tas: Tasmania
vic: Victoria

# Germany
bayern: Bavaria
hessen: Hesse
niedersachsen: Lower Saxony
nordrhein westfalen: North Rhine-Westphalia
nrw: North Rhine-Westphalia
rheinland pfalz: Rhineland-Palatinate
sachsen: Saxony
sachsen anhalt: Saxony-Anhalt
thuringen: Thuringia
