# ISO alpha-2 codes, by the names that people write after a town, as $fold gives them.
afghanistan: AF
aland islands: AX
albania: AL
algeria: DZ
american samoa: AS
andorra: AD
angola: AO
anguilla: AI
antarctica: AQ
antigua and barbuda: AG
argentina: AR
armenia: AM
aruba: AW
australia: AU
austria: AT
azerbaijan: AZ
bahamas: BS
bahrain: BH
bangladesh: BD
barbados: BB
belarus: BY
belgie: BE
belgique: BE
belgium: BE
belize: BZ
benin: BJ
bermuda: BM
bhutan: BT
bolivia: BO
bosna i hercegovina: BA
bosnia and herzegovina: BA
botswana: BW
bouvet island: BV
brasil: BR
brazil: BR
britain: GB
british indian ocean territory: IO
british virgin islands: VG
brunei: BN
bulgaria: BG
burkina faso: BF
burma: MM
burundi: BI
cambodia: KH
cameroon: CM
canada: CA
cape verde: CV
caribbean netherlands: BQ
cayman islands: KY
central african republic: CF
cesko: CZ
chad: TD
chile: CL
china: CN
christmas island: CX
colombia: CO
comoros: KM
congo brazzaville: CG
congo kinshasa: CD
cook islands: CK
costa rica: CR
cote d ivoire: CI
croatia: HR
cuba: CU
curacao: CW
cyprus: CY
czech republic: CZ
czechia: CZ
danmark: DK
democratic republic of the congo: CD
denmark: DK
deutschland: DE
djibouti: DJ
dominica: DM
dominican republic: DO
dr congo: CD
east timor: TL
ecuador: EC
eesti: EE
egypt: EG
eire: IE
el salvador: SV
equatorial guinea: GQ
eritrea: ER
espana: ES
estonia: EE
eswatini: SZ
ethiopia: ET
falkland islands: FK
faroe islands: FO
fiji: FJ
finland: FI
france: FR
french guiana: GF
french polynesia: PF
french southern territories: TF
gabon: GA
gambia: GM
georgia: GE
germany: DE
ghana: GH
gibraltar: GI
great britain: GB
greece: GR
greenland: GL
grenada: GD
guadeloupe: GP
guam: GU
guatemala: GT
guernsey: GG
guinea bissau: GW
guinea: GN
guyana: GY
haiti: HT
heard and mcdonald islands: HM
holland: NL
honduras: HN
hong kong: HK
hrvatska: HR
hungary: HU
iceland: IS
india: IN
indonesia: ID
iran: IR
iraq: IQ
ireland: IE
island: IS
isle of man: IM
israel: IL
italia: IT
italy: IT
ivory coast: CI
jamaica: JM
japan: JP
jersey: JE
jordan: JO
kazakhstan: KZ
kenya: KE
kiribati: KI
korea: KR
kosovo: XK
kuwait: KW
kyrgyzstan: KG
laos: LA
latvia: LV
latvija: LV
lebanon: LB
lesotho: LS
liberia: LR
libya: LY
liechtenstein: LI
lietuva: LT
lithuania: LT
luxembourg: LU
macao: MO
macau: MO
macedonia: MK
madagascar: MG
magyarorszag: HU
malawi: MW
malaysia: MY
maldives: MV
mali: ML
malta: MT
marshall islands: MH
martinique: MQ
mauritania: MR
mauritius: MU
mayotte: YT
mexico: MX
micronesia: FM
moldova: MD
monaco: MC
mongolia: MN
montenegro: ME
montserrat: MS
morocco: MA
mozambique: MZ
myanmar: MM
namibia: NA
nauru: NR
nederland: NL
nepal: NP
netherlands: NL
new caledonia: NC
new zealand: NZ
nicaragua: NI
niger: NE
nigeria: NG
niue: NU
norfolk island: NF
norge: 'NO'
north korea: KP
north macedonia: MK
northern mariana islands: MP
norway: 'NO'
oman: OM
osterreich: AT
pakistan: PK
palau: PW
palestine: PS
palestinian territories: PS
panama: PA
papua new guinea: PG
paraguay: PY
peru: PE
philippines: PH
pitcairn islands: PN
poland: PL
polska: PL
portugal: PT
puerto rico: PR
qatar: QA
republic of the congo: CG
reunion: RE
romania: RO
russia: RU
rwanda: RW
saint barthelemy: BL
saint helena: SH
saint kitts and nevis: KN
saint lucia: LC
saint martin: MF
saint pierre and miquelon: PM
saint vincent and grenadines: VC
samoa: WS
san marino: SM
sao tome and principe: ST
saudi arabia: SA
schweiz: CH
senegal: SN
serbia: RS
seychelles: SC
shqiperi: AL
sierra leone: SL
singapore: SG
sint maarten: SX
slovakia: SK
slovenia: SI
slovenija: SI
slovensko: SK
solomon islands: SB
somalia: SO
south africa: ZA
south georgia and south sandwich islands: GS
south korea: KR
south sudan: SS
spain: ES
sri lanka: LK
st barthelemy: BL
st helena: SH
st kitts and nevis: KN
st lucia: LC
st martin: MF
st pierre and miquelon: PM
st vincent and grenadines: VC
sudan: SD
suisse: CH
suomi: FI
suriname: SR
svalbard and jan mayen: SJ
sverige: SE
svizzera: CH
swaziland: SZ
sweden: SE
switzerland: CH
syria: SY
taiwan: TW
tajikistan: TJ
tanzania: TZ
thailand: TH
the netherlands: NL
timor leste: TL
togo: TG
tokelau: TK
tonga: TO
trinidad and tobago: TT
tunisia: TN
turkey: TR
turkiye: TR
turkmenistan: TM
turks and caicos islands: TC
tuvalu: TV
u s outlying islands: UM
u s virgin islands: VI
uae: AE
uganda: UG
uk: GB
ukraine: UA
united arab emirates: AE
united kingdom: GB
united states of america: US
united states: US
uruguay: UY
usa: US
uzbekistan: UZ
vanuatu: VU
vatican city: VA
vatican: VA
venezuela: VE
vietnam: VN
wallis and futuna: WF
western sahara: EH
yemen: YE
zambia: ZM
zimbabwe: ZW
