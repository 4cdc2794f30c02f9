// Values as pages print them around the world. A row is `locale | text | value`.
const rows = (table: string) =>
  table
    .trim()
    .split('\n')
    .map((row) => row.split(' | ').map((cell) => cell.trim()));

/** A value as the rows state it. */
export function printed(value): string {
  if (value === null || value === undefined) return 'none';
  if (typeof value !== 'object') return String(value);
  if ('time' in value) return value.instant ?? [value.date, value.time].filter(Boolean).join(' ');
  return [Number((value.amount ?? value.value).toFixed(3)), value.currency ?? value.unit]
    .filter((part) => part != null)
    .join(' ');
}

/** By kind: the value type and its rows. Now is 2026-03-01T12:00Z. */
export const WORLD: Record<string, [type: string, rows: string[][]]> = {
  'amounts with a scale': [
    'Money',
    rows(`
    es-MX | $ 7 millones | 7000000 MXN
    es-CO | $ 1.250 millones | 1250000000 COP
    es | 2 mil millones de euros | 2000000000 EUR
    es | 1,5 millones de € | 1500000 EUR
    es | 1,2 M€ | 1200000 EUR
    es-AR | $ 1 millón 200 mil | 1200000 ARS
    pt-BR | R$ 450 mil | 450000 BRL
    pt-BR | R$ 1,2 mi | 1200000 BRL
    pt-BR | R$ 3,5 bilhões | 3500000000 BRL
    pt-BR | R$ 1 milhão | 1000000 BRL
    en | R$ 450 mil | 450000 BRL
    fr | 45 k€ | 45000 EUR
    fr | 2,5 Md€ | 2500000000 EUR
    fr | 3 millions d’euros | 3000000 EUR
    de | 1,2 Mio. € | 1200000 EUR
    de | 45 T€ | 45000 EUR
    de | 450 Tsd. Euro | 450000 EUR
    de | 2 Billionen Euro | 2000000000000 EUR
    it | 450 mila euro | 450000 EUR
    it | € 1,2 miliardi | 1200000000 EUR
    nl | € 1,5 miljoen | 1500000 EUR
    sv | 3,2 miljoner kr | 3200000 SEK
    sv | 3,2 mkr | 3200000 SEK
    nb | 4,5 mill. kr | 4500000 NOK
    fi | 1,5 milj. € | 1500000 EUR
    pl | 450 tys. zł | 450000 PLN
    cs | 4,5 mil. Kč | 4500000 CZK
    hu | 45,9 M Ft | 45900000 HUF
    hu | 450 ezer forint | 450000 HUF
    ro | 2 milioane de lei | 2000000 RON
    el | 1,5 εκατ. € | 1500000 EUR
    ru | 7,5 млн руб. | 7500000 RUB
    uk | 850 тис. грн | 850000 UAH
    tr | 750 bin TL | 750000 TRY
    tr | ₺2,5 milyon | 2500000 TRY
    id | Rp 450 rb | 450000 IDR
    id | Rp1,2 M | 1200000000 IDR
    id | Rp 2,5 Miliar | 2500000000 IDR
    en | Rp 850jt | 850000000 IDR
    ms | RM 1.2 juta | 1200000 MYR
    vi | 1 tỷ 200 triệu đồng | 1200000000 VND
    vi | 2tr5 đ | 2500000 VND
    vi | 3,5 tỷ | 3500000000
    th | 3.5 ล้านบาท | 3500000 THB
    ar | 2 مليون ر.س | 2000000 SAR
    fa | ۲ میلیارد ریال | 2000000000 IRR
    he | 2.5 מיליון ₪ | 2500000 ILS
    hi | ₹ 45 लाख | 4500000 INR
    bn | ৳ ৫ লাখ | 500000 BDT
    en-IN | ₹ 2.1 Cr | 21000000 INR
    en-IN | ₹45 L | 4500000 INR
    en-IN | Rs. 85 Lacs | 8500000 INR
    en-IN | ₹ 1 crore 25 lakh | 12500000 INR
    en-IN | ₹ 2 lakh crore | 2000000000000 INR
    en | ₹1.35Cr. | 13500000 INR
    en-IN | ₹ 5,000.00 Cr | 5000 INR
    en-PK | PKR 1.2 Arab | 1200000000 PKR
    en-US | $1.2 M | 1200000 USD
    en-US | $2.5 mil | 2500000 USD
    en-US | $1.1T | 1100000000000 USD
    en-US | $2-3 million | 2000000 USD
    en-US | $5 dozen | 5 USD
    en-US | $45.10 CR | 45.1 USD
    ja | 1億2,500万円 | 125000000 JPY
    ja | 1億2千万円 | 120000000 JPY
    ja | 3千5百万円 | 35000000 JPY
    ja | 3,400百万円 | 3400000000 JPY
    ja | 850千円 | 850000 JPY
    ja | 2兆3000億円 | 2300000000000 JPY
    ja | 1万2,800円 | 12800 JPY
    ja | １億２０００万円 | 120000000 JPY
    ko | 3억 5,000만원 | 350000000 KRW
    ko | 2억 5천만 원 | 250000000 KRW
    ko | 1조 2000억원 | 1200000000000 KRW
    ko | 3,400백만원 | 3400000000 KRW
    ko | 5만 5천원 | 55000 KRW
    zh | 1亿2000万元 | 120000000 CNY
    zh | 1.2万亿元 | 1200000000000 CNY
    zh | 3万5元 | 35000 CNY
    zh-TW | 1,280萬元 | 12800000 TWD`),
  ],
  'currencies that a word follows': [
    'Money',
    rows(`
    zh-CN | 58元人民币 | 58 CNY
    zh-CN | 99元起 | 99 CNY
    zh-CN | 120美元 | 120 USD
    zh-CN | 45欧元 | 45 EUR
    zh-TW | 350元整 | 350 TWD
    ja | 1,980円税込 | 1980 JPY
    ja | 税込1,980円 | 1980 JPY
    ja | 30ユーロ | 30 EUR
    ko | 15,000원부터 | 15000 KRW
    th | 250บาทต่อคน | 250 THB
    pl | 120 złotych | 120 PLN`),
  ],
  'a former price and the present one': [
    'Money',
    rows(`
    en-US | Reduced from $90 to $65 | 65 USD
    en-US | Was $90, now $65 | 65 USD
    en-US | Was $90 now only $65 | 65 USD
    en-US | $90 → $65 | 65 USD
    en-US | Raised from $65 to $90 | 90 USD
    en-US | $65 (was $90) | 65 USD
    en-US | $65, down from $90 | 65 USD
    pt-BR | De R$ 199,90 por R$ 149,90 | 149.9 BRL
    pt-BR | De: R$ 199,90 Por: R$ 149,90 | 149.9 BRL
    de | Statt 90 € nur 65 € | 65 EUR
    de | Statt 90 € jetzt nur noch 65 € | 65 EUR
    de | Von 90 € auf 65 € reduziert | 65 EUR
    de | statt 90,00 € 65,00 € | 65 EUR
    de | 65 € statt 90 € | 65 EUR
    it | da 90 € a soli 65 € | 65 EUR
    es | Antes 90 € ahora 65 € | 65 EUR
    es | Rebajado de 90 a 65 € | 65 EUR
    fr | Au lieu de 90 €, 65 € | 65 EUR
    fr | Passe de 90 € à 65 € | 65 EUR
    it | Da 90 € a 65 € | 65 EUR
    nl | Van € 90,- voor € 65,- | 65 EUR
    sv | Förr 900 kr, nu 650 kr | 650 SEK
    pl | Było 90 zł, jest 65 zł | 65 PLN
    cs | Původně 900 Kč, nyní 650 Kč | 650 CZK
    ru | Было 900 ₽, стало 650 ₽ | 650 RUB
    tr | 900 TL yerine 650 TL | 650 TRY
    zh | 原价¥90 现价¥65 | 65 CNY
    ja | 9,000円→6,500円 | 6500 JPY`),
  ],
  'negative amounts': [
    'Money',
    rows(`
    fr | - 850,00 € | -850 EUR
    fr | – 1 204,50 € | -1204.5 EUR
    en-US | –$45.10 | -45.1 USD
    en-US | —$45.10 | -45.1 USD
    en-US | - $45.10 | -45.1 USD
    en-US | $-45.10 | -45.1 USD
    en-US | $ - 45.10 | -45.1 USD
    en-US | $1,250- | -1250 USD
    en-GB | minus £12.00 | -12 GBP
    en-GB | ‑£12.00 | -12 GBP
    pt-BR | - R$ 45,10 | -45.1 BRL
    pt-BR | –R$ 45,10 | -45.1 BRL
    de | 1.204,50- EUR | -1204.5 EUR
    de | 1.204,50 EUR- | -1204.5 EUR
    de | 1.204,50 € - | -1204.5 EUR
    de | 14,25−€ | -14.25 EUR
    nl | € 45,10- | -45.1 EUR
    de-CH | CHF-45.10 | -45.1 CHF
    de-CH | – CHF 45.10 | -45.1 CHF
    sv | - 1 250 kr | -1250 SEK
    ru | − 850 руб. | -850 RUB
    ja | ▲1,200円 | -1200 JPY
    ja | マイナス500円 | -500 JPY
    ja | ¥1,000- | 1000 JPY
    de | 199,- € | 199 EUR`),
  ],
  'thousands that look like decimals': [
    'Money',
    rows(`
    en | Rp 365.000 | 365000 IDR
    en | IDR 12.500 | 12500 IDR
    en | 45.000 ₫ | 45000 VND
    en | 250.000đ | 250000 VND
    en | CLP 9.990 | 9990 CLP
    en | COP $ 89.900 | 89900 COP
    en | 4.990 HUF | 4990 HUF
    en | ISK 3.490 | 3490 ISK
    de | ¥1,980 JPY | 1980 JPY
    de | ₩15,000 | 15000 KRW
    de | US$1,299 | 1299 USD
    en | 612.750 € | 612750 EUR
    en | 1.859 € | 1.859 EUR
    de | 1,859 € | 1.859 EUR
    en-US | $12.345 | 12.345 USD
    en | KWD 12.500 | 12.5 KWD`),
  ],
  numbers: [
    'Number',
    rows(`
    en | 14.25- | -14.25
    de | 1.204,50- | -1204.5
    en | - 14.25 | -14.25
    es | menos 3 | -3
    en | 2 dozen cookies | 24
    en | About 5 dozen | 60
    en | 1½ dozen | 18
    en | 3 doz. | 36
    en | a dozen rolls | 12
    en | half a dozen | 6
    en | two dozen muffins | 24
    en | one and a half dozen | 18
    de | 2 Dutzend | 24
    de | ein Dutzend | 12
    fr | 3 douzaines | 36
    fr | une douzaine | 12
    es | 2 docenas | 24
    es | media docena | 6
    pt | 4 dúzias | 48
    ja | 2ダース | 24
    de | 2 Bio Eier | 2
    pt | 1,2 mil | 1200
    id | 12 rb | 12000
    tr | 3,4 B | 3400
    ru | 12 тыс. | 12000
    ko | 1.2만 | 12000
    en | 5 m | 5`),
  ],
  'temperatures below zero': [
    'Temperature',
    rows(`
    zh | 零下5℃ | -5 C
    zh | 零下12度 | -12
    zh | 气温-5℃ | -5 C
    ja | 氷点下3℃ | -3 C
    ja | マイナス3度 | -3
    ko | 영하 7도 | -7
    ru | минус 8 °C | -8 C
    ru | 8 градусов мороза | -8
    uk | мінус 4° | -4
    fr | moins 6 °C | -6 C
    fr | - 6 °C | -6 C
    es | 3 °C bajo cero | -3 C
    pt | 2 °C negativos | -2 C
    it | meno 4 gradi | -4
    de | 8 Grad unter null | -8
    nl | min 5 graden | -5
    sv | 12 minusgrader | -12
    tr | eksi 10 derece | -10
    tr | sıfırın altında 10 derece | -10
    hu | mínusz 3 fok | -3
    fi | miinus 15 astetta | -15
    pl | minus 7 stopni | -7
    vi | âm 2 độ C | -2 C
    ar | 5 درجات تحت الصفر | -5
    en | 5 °F below zero | -5 F
    en | min 5 °C | 5 C`),
  ],
  durations: [
    'Duration',
    rows(`
    es | 1 hora y media | 1.5 H
    es | hora y media | 90 MIN
    es | 2 horas y cuarto | 2.25 H
    es | media hora | 0.5 H
    pt | 2 horas e meia | 2.5 H
    it | un'ora e mezza | 1.5 H
    fr | 1 heure et demie | 1.5 H
    fr | une demi-heure | 0.5 H
    de | anderthalb Stunden | 1.5 H
    de | zweieinhalb Stunden | 2.5 H
    nl | 2 en een half uur | 2.5 H
    sv | 2 och en halv timme | 2.5 H
    pl | 2 i pół godziny | 2.5 H
    ru | полтора часа | 1.5 H
    ru | 2 с половиной часа | 2.5 H
    tr | 1 buçuk saat | 1.5 H
    id | 1 jam 30 menit | 90 MIN
    id | 1 setengah jam | 1.5 H
    vi | 1 tiếng rưỡi | 1.5 H
    th | 1 ชั่วโมงครึ่ง | 1.5 H
    ar | 2 ساعة ونصف | 2.5 H
    he | 3 שעות וחצי | 3.5 H
    ja | 2時間半 | 2.5 H
    zh | 1个半小时 | 1.5 H
    zh | 半小时 | 0.5 H
    ko | 1시간 반 | 1.5 H
    en | 2 hours and a half | 2.5 H
    en | 2 and a half hours | 2.5 H`),
  ],
  areas: [
    'Area',
    rows(`
    de | 85,5 m² | 85.5 SQM
    de | 120 qm | 120 SQM
    es | 85 m2 | 85 SQM
    it | 90 mq | 90 SQM
    ru | 54 кв. м | 54 SQM
    ja | 65.2㎡ | 65.2 SQM
    zh | 89平方米 | 89 SQM
    ko | 30평 | 99.174 SQM
    pl | 2 hektary | 20000 SQM
    en | 1,250 sq. ft. | 1250 SQFT
    en | 1,250 sqft | 1250 SQFT
    en | 0.5 acres | 21780 SQFT
    en | 1.2 million square feet | 1200000 SQFT`),
  ],
  volumes: [
    'Volume',
    rows(`
    en | 750ml | 750 ML
    fr | 75 cl | 750 ML
    de | 1,5 Liter | 1.5 L
    pl | 5 litrów | 5 L
    zh | 500毫升 | 500 ML
    es | 2 litros y medio | 2.5 L
    en | 12 fl. oz. | 12 FLOZ
    en-US | 5 gallons | 5 GAL
    en-GB | 5 gallons | 6.005 GAL
    de | 3 m³ | 3 CBM
    en | 1598 cc | 1598 ML`),
  ],
  'bar codes': [
    'Gtin',
    rows(`
    en | 978-0-306-40615-7 | 9780306406157
    en | ISBN-10 0-306-40615-2 | 9780306406157
    en | ISBN-13 978 0 306 40615 7 | 9780306406157
    en | 080442957X | 9780804429573
    en | 0 36000 29145 2 | 0036000291452
    en | 04006381333931 | 4006381333931
    en | 96385074 | 0000096385074
    en | 9780306406157 0306406152 | 9780306406157
    en | 9780306406158 | none`),
  ],
  'other calendars': [
    'Date',
    rows(`
    fa | ۱۴۰۲/۰۵/۱۸ | 2023-08-09
    fa | 1402-05-31 | 2023-08-22
    fa | ۱۸ مرداد ۱۴۰۲ | 2023-08-09
    fa | چهارشنبه ۱۸ مرداد ماه ۱۴۰۲ | 2023-08-09
    fa | ۹ اوت ۲۰۲۳ | 2023-08-09
    fa | ۱۴۰۲/۱۲/۳۰ | none
    en | ۱۴۰۲/۰۵/۱۸ | 2023-08-09
    en | 18 Mordad 1402 | 2023-08-09
    ar | 1445/09/01 | 2024-03-11
    ar | ١ رمضان ١٤٤٥ هـ | 2024-03-11
    ar | 30 ربيع الثاني 1445 | 2023-11-14
    ar | 10 ذو الحجة 1445هـ | 2024-06-16
    id | 1 Ramadhan 1445 H | 2024-03-11
    en | 1 Ramadan 1445 AH | 2024-03-11
    en | 12 March 1415 | 1415-03-12
    he | א׳ בכסלו תשפ״ד | 2023-11-14
    en | 1 Kislev 5784 | 2023-11-14
    th | 21/07/2565 | 2022-07-21
    th | 2565-07-21 | 2022-07-21
    th | 21/07/65 | 2022-07-21
    th | 21 ก.ค. 65 | 2022-07-21
    th | 21 กรกฎาคม พ.ศ. 2565 | 2022-07-21
    th | 29/02/2567 | 2024-02-29
    th | 21 ก.ค. 2022 | 2022-07-21
    zh-TW | 民國113年4月9日 | 2024-04-09
    zh-TW | 中華民國 99 年 4 月 9 日 | 2010-04-09
    zh-TW | 113/04/09 | 2024-04-09
    zh-TW | 113年04月09日 | 2024-04-09
    ja | R6.4.9 | 2024-04-09
    ja | 平成31年4月30日 | 2019-04-30
    ne | 2080/05/18 | none`),
  ],
  'months that go by number': [
    'Date',
    rows(`
    vi | 5 thg 11, 2023 | 2023-11-05
    vi | 5 Th11 2023 | 2023-11-05
    vi | ngày 5 tháng 11 năm 2023 | 2023-11-05
    vi | Tháng 11 5, 2023 | 2023-11-05
    vi | tháng 11 năm 2023 | 2023-11
    zh | 11月 5, 2023 | 2023-11-05
    ja | 5 11月 2023 | 2023-11-05
    ko | 11월 5, 2023 | 2023-11-05
    ja | 2月5日 | 2026-02-05
    mn | 2023 оны 11-р сарын 5 | 2023-11-05`),
  ],
  'ranges of days': [
    'Date',
    rows(`
    de | 12.–14.05.2023 | 2023-05-12
    de | vom 12. bis 14. Mai 2023 | 2023-05-12
    de | 30.05.–02.06.2023 | 2023-05-30
    de | 28. Dezember bis 3. Januar 2024 | 2023-12-28
    en-GB | 3 to 7 October 2024 | 2024-10-03
    en-GB | Thu 3 – Mon 7 October 2024 | 2024-10-03
    en-GB | 12-14/05/2023 | 2023-05-12
    en-GB | Episode 5 - 14 May 2023 | 2023-05-14
    en-US | October 3 to 7, 2024 | 2024-10-03
    en-US | May 28 through June 3, 2023 | 2023-05-28
    fr | du 3 au 7 octobre 2024 | 2024-10-03
    fr | Du 1er au 7 octobre 2024 | 2024-10-01
    es | del 3 al 7 de octubre de 2024 | 2024-10-03
    es | 28 de mayo al 3 de junio de 2023 | 2023-05-28
    pt | 3 a 7 de outubro de 2024 | 2024-10-03
    it | dal 3 al 7 ottobre 2024 | 2024-10-03
    nl | 3 t/m 7 oktober 2024 | 2024-10-03
    pl | od 3 do 7 października 2024 | 2024-10-03
    cs | 12.–14. 5. 2023 | 2023-05-12
    ru | с 3 по 7 октября 2024 | 2024-10-03
    ja | 2023年5月12日～14日 | 2023-05-12
    fa | ۱۸ تا ۲۱ مرداد ۱۴۰۲ | 2023-08-09`),
  ],
  'relative days': [
    'Date',
    rows(`
    de | vor 1 Woche und 2 Tagen | 2026-02-20
    de | vor einer Woche | 2026-02-22
    es | hace 2 semanas y 3 días | 2026-02-12
    es | hace 4 d | 2026-02-25
    it | 1 settimana e 2 giorni fa | 2026-02-20
    it | 4 gg fa | 2026-02-25
    sv | för 1 vecka och 2 dagar sedan | 2026-02-20
    sv | 4 dagar sedan | 2026-02-25
    da | 4 dage siden | 2026-02-25
    nb | 4 dager siden | 2026-02-25
    ru | 1 неделю 2 дня назад | 2026-02-20
    ru | 4 дн. назад | 2026-02-25
    id | 4 hari lalu | 2026-02-25
    ms | 4 hari yang lalu | 2026-02-25
    pt | 4 dias atrás | 2026-02-25
    el | πριν 4 ημέρες | 2026-02-25
    el | πριν 4 μέρες | 2026-02-25
    hu | 4 napja | 2026-02-25
    ar | منذ 4 أيام | 2026-02-25
    ar | منذ يومين | 2026-02-27
    fa | ۴ روز قبل | 2026-02-25
    th | 4 วันที่แล้ว | 2026-02-25
    vi | cách đây 4 ngày | 2026-02-25
    ko | 4일 전 | 2026-02-25
    zh | 发布于4天前 | 2026-02-25
    ja | 1週間前 | 2026-02-22
    fr | il y a 4 j | 2026-02-25
    en | 1w 2d ago | 2026-02-20`),
  ],
  'relative times': [
    'Moment',
    rows(`
    fr | il y a 1 heure 15 minutes | 2026-03-01T10:45:00Z
    fr | il y a 1 h 15 min | 2026-03-01T10:45:00Z
    pt | há 2 horas e 30 minutos | 2026-03-01T09:30:00Z
    tr | 1 saat 15 dakika önce | 2026-03-01T10:45:00Z
    ja | 1時間15分前 | 2026-03-01T10:45:00Z
    zh | 1小时15分钟前 | 2026-03-01T10:45:00Z
    ko | 1시간 15분 전 | 2026-03-01T10:45:00Z
    de | in 2 Stunden und 5 Minuten | 2026-03-01T14:05:00Z
    en | 1 day, 2 hours and 15 minutes ago | 2026-02-28T09:45:00Z`),
  ],
  'periods of the day': [
    'Moment',
    rows(`
    ar | 7:30 م | 19:30
    ar | ٧:٣٠ مساءً | 19:30
    ar | 12:15 ص | 00:15
    fa | ۷:۳۰ بعد از ظهر | 19:30
    he | 7:30 בערב | 19:30
    es | 7:30 de la tarde | 19:30
    es | 11:30 de la noche | 23:30
    es | 7:30 p. m. | 19:30
    es | a las 8 de la noche | 20:00
    pt | 7h30 da noite | 19:30
    pt | 2:00 da madrugada | 02:00
    fr | 7h30 du soir | 19:30
    fr | 3 heures de l'après-midi | 15:00
    it | 7:30 di sera | 19:30
    de | 7:30 Uhr abends | 19:30
    de | abends um 8 Uhr | 20:00
    de | 12:30 am Bahnhof | 12:30
    nl | 7:30 's avonds | 19:30
    sv | 7:30 em | 19:30
    ru | 7:30 вечера | 19:30
    ru | в 3 часа дня | 15:00
    ru | 2:00 ночи | 02:00
    el | 7:30 μ.μ. | 19:30
    el | 7:30 μμ | 19:30
    tr | ÖS 7:30 | 19:30
    tr | akşam 7:30 | 19:30
    hu | du. 3:30 | 15:30
    id | 7.30 malam | 19:30
    ms | 7:30 PTG | 19:30
    vi | 7:30 CH | 19:30
    vi | 7 giờ 30 tối | 19:30
    hi | शाम 7:30 बजे | 19:30
    bn | সন্ধ্যা ৭:৩০ | 19:30
    th | บ่าย 3:30 | 15:30
    ja | 午後7時半 | 19:30
    ja | 夜8時 | 20:00
    zh | 晚上8点 | 20:00
    zh | 下午3点20分 | 15:20
    zh | 凌晨12:30 | 00:30
    ko | 오후 7시 30분 | 19:30
    ko | PM 7:30 | 19:30
    en | 7:30 in the evening | 19:30
    en | 8 o'clock at night | 20:00
    zh-CN | 2025/6/3 下午 03:40:10 | 2025-06-03 15:40
    zh-TW | 2025年6月3日 星期二 晚上8:00 | 2025-06-03 20:00
    ko | 2024.11.20. 오후 2:15 | 2024-11-20 14:15
    ko | 2024년 11월 20일 (수) 오전 9:15 | 2024-11-20 09:15
    ja | 2025年6月3日(火) 午後3時40分 | 2025-06-03 15:40
    tr | 3.06.2025 ÖS 3:40 | 2025-06-03 15:40
    hi | 3 जून 2025 को शाम 7:30 बजे | 2025-06-03 19:30
    en | 2:07 PMDec 08 | 2025-12-08 14:07
    en | 2:07pmJan 8 | 2026-01-08 14:07
    en | 2:07 PMTomorrow | 2026-03-02 14:07
    en | 12:30 AMS | 12:30`),
  ],
  'offsets and ranges of times': [
    'Moment',
    rows(`
    en | 4 May 2026 09:15:00+5:30 | 2026-05-04T09:15:00+05:30
    en | 2026-05-04T09:15:00-3:00 | 2026-05-04T09:15:00-03:00
    en | 2026-05-04 09:15 +5:45 | 2026-05-04T09:15:00+05:45
    en | 2026-05-04 09:15:00 +2 | 2026-05-04T09:15:00+02:00
    en | 2026-05-04 09:15 UTC+5:30 | 2026-05-04T09:15:00+05:30
    en | 2026-05-04 23:15 +1 | 2026-05-04 23:15
    en | between 2:00 and 4:30 pm | 14:00
    en | from 2 to 4 pm | 14:00
    en | 11:00 until 2:00 pm | 11:00
    en | 7.30–9.30pm | 19:30
    en | 10–2am | 22:00
    es | de 5:00 a 7:30 de la tarde | 17:00
    es | entre las 2:00 y las 4:30 p. m. | 14:00
    en | 10:00 AM to 4:00 PM, Friday, 15 May 2026 | 2026-05-15 10:00
    en | 6 – 8 pm EDT on May 15, 2026 | 2026-05-15T18:00:00-04:00
    de | 10:00 bis 16:00 Uhr, 15.05.2026 | 2026-05-15 10:00
    de | 15.05.2026, 10–16 Uhr | 2026-05-15 10:00
    fr | de 10h à 16h30 le 15 mai 2026 | 2026-05-15 10:00`),
  ],
};
