// What weather pages say, in the form that `glossary` reads. `@` stands for a place or a value.
export const WORDS = {
  places: `Denver, CO|Albany, NY|Fort Worth, TX|Salem, Oregon|St. Paul, MN|Winter Park, FL|Halifax, NS|Perth, WA|
    Leeds, West Yorkshire|Milton Keynes, England|Cork, Ireland|Pune, India|Cape Town, South Africa;
    Kassel, Hessen|Bad Tölz, Bayern|Graz, Österreich|Frankfurt am Main, Hessen|Bern, Schweiz;
    Lyon, Rhône|Saint-Malo, Bretagne|Aix-en-Provence, France|Namur, Belgique;
    Sevilla, Andalucía|A Coruña, Galicia|Rosario, Argentina|San Luis Potosí, México;
    Torino, Piemonte|La Spezia, Liguria|Bari, Puglia|Reggio Emilia, Italia; Den Haag, Nederland|Zwolle, Overijssel|Gent, België;
    Braga, Portugal|Belo Horizonte, MG|São Paulo, SP; Łódź, łódzkie|Gdańsk, Polska|Nowy Sącz, małopolskie;
    Umeå, Västerbotten|Malmö, Skåne|Visby, Gotland; Казань, Татарстан|Омск, Россия|Нижний Новгород, Россия;
    札幌市, 北海道|横浜市, 神奈川県|那覇市, 沖縄県; 杭州, 浙江|成都, 四川|青岛, 山东`,
  title: `@ Weather|Weather in @|@ weather forecast|Weather for @|@ 7-Day Forecast|Today's weather in @; Wetter @|Das Wetter in @|
    Wettervorhersage für @; Météo @|Prévisions météo à @; El tiempo en @|Clima en @ hoy; Meteo @|Previsioni meteo @; Weer @|Het weer in @;
    Tempo em @|Previsão do tempo para @; Pogoda @; Väder @|Vädret i @; Погода @|@: прогноз погоды; @の天気|@の天気予報; @天气预报|@天气`,
  menu: `Today|Hourly|10 Day|Weekend|Radar|Maps|Severe Weather|Air Quality|News|Video|Climate|Sign in; Heute|Morgen|14 Tage|Regenradar|
    Pollenflug|Unwetter; Accueil|Demain|15 jours|Cartes|Montagne; Inicio|Por horas|14 días|Mapas|Playas; Oggi|Domani|Satellite|Mari e venti;
    Vandaag|14 dagen|Radar|Nieuws; Hoje|15 dias|Mapas|Notícias; Dziś|16 dni|Mapy|Alerty; Idag|10 dygn|Radar|Varningar;
    Сейчас|Завтра|10 дней|Месяц|Карты; 天気予報|雨雲レーダー|台風|地震; 首页|预警|雷达|空气质量`,
  skies: `Sunny|Clear|Mostly Sunny|Partly Cloudy|Mostly cloudy|Overcast|Light rain|Scattered Showers|Sunny intervals|Fair|Fog|Drizzle|
    Thunderstorms|A few clouds|Chance of showers|Light cloud and a gentle breeze|Haze|Rain Likely|Breezy with some sun;
    Sonnig|heiter|Leicht bewölkt|wolkig|Bedeckt|Regenschauer|leichter Regen|Nebel; Ensoleillé|Éclaircies|Ciel voilé|Couvert|Averses|Pluie faible;
    Despejado|Poco nuboso|Intervalos nubosos|Cubierto|Lluvia débil|Tormentas; Sereno|poco nuvoloso|Nubi sparse|Coperto|Pioggia debole|Temporale;
    Zonnig|Half bewolkt|Zwaar bewolkt|Lichte regen|Buien; Céu limpo|Sol com algumas nuvens|Nublado|Aguaceiros|Chuva fraca;
    Słonecznie|Zachmurzenie małe|Pochmurno|Przelotny deszcz|Burze; Klart|Halvklart|Mulet|Lätt regn|Regnskurar;
    Ясно|Малооблачно|Пасмурно|Небольшой дождь|Гроза; 晴れ|曇り|晴のち曇|曇時々雨|雨; 晴|多云|阴|小雨|雷阵雨`,
  news: `Heat wave to bring highs of @ next week|Storm packs 70 mph gusts along the coast|Why it felt like @ on Monday|Sunny weekend ahead?|
    Records fall as city reaches @|What is the dew point?; Bis zu @ am Wochenende|Sturm mit Böen von 90 km/h; Jusqu'à @ dimanche|
    Des rafales à 110 km/h; Hasta @ el sábado|Llega una borrasca; Punte di @ al Sud|Torna il maltempo; Zondag tot @|Code geel;
    Máximas de @ no domingo|Frente fria avança; Nawet @ w weekend|Idą burze; Upp till @ i helgen|Oväder på väg;
    В выходные до @|Надвигается циклон; 週末は@の予想|台風に注意; 周末最高@|冷空气来袭`,
  current: `Current conditions|Now|Right now|Current Weather|Currently|Latest observations; Aktuell|Wetter jetzt|Aktuelle Messwerte;
    En ce moment|Observations; Ahora|Condiciones actuales; Adesso|In tempo reale; Nu|Actueel weer; Agora; Teraz; Just nu; Сейчас; 現在の天気|実況; 实况`,
  temperature: `Temperature|Temp|Air temperature|Outside temp; Temperatur; Température; Temperatura; Temperatura; Temperatuur; Temperatura;
    Temperatura; Temperatur; Температура; 気温; 气温|温度`,
  feelsLike: `Feels like|Feels Like|Feels|Apparent temp|Wind chill|Feels like temperature; Gefühlt|gefühlt wie; Ressenti|Température ressentie;
    Sensación|Sensación térmica; Percepita; Voelt als|Gevoelstemperatuur; Sensação; Odczuwalna; Känns som; Ощущается как|По ощущению; 体感温度; 体感`,
  dewPoint: `Dew point|Dewpoint; Taupunkt; Point de rosée; Punto de rocío; Punto di rugiada; Dauwpunt; Ponto de orvalho; Punkt rosy; Daggpunkt;
    Точка росы; 露点; 露点`,
  humidity: `Humidity|Humidity|Relative humidity|RH; Luftfeuchtigkeit|Rel. Feuchte; Humidité; Humedad; Umidità; Luchtvochtigheid|Vochtigheid;
    Umidade|Humidade; Wilgotność; Luftfuktighet; Влажность; 湿度; 湿度|相对湿度`,
  windSpeed:
    'Wind|Wind|Wind speed|Winds; Wind; Vent|Vent moyen; Viento; Vento; Wind; Vento; Wiatr; Vind; Ветер; 風速|風; 风速',
  windGust: `Gusts|Wind gusts|Gust; Böen; Rafales; Rachas|Ráfagas; Raffiche; Windstoten; Rajadas; Porywy; Byvind; Порывы; 最大瞬間風速; 阵风`,
  compass: `N|NE|SSW|W|WNW|Southwest; NO|SW|West; NO|SO|Ouest; NE|SO; NE|SSO; ZW|NO; NE|SO; NW|SE; NV|SO; СЗ|Ю; 北西|南; 东北风|南风`,
  pressure: `Pressure|Barometer|Air pressure; Luftdruck; Pression; Presión; Pressione; Luchtdruk; Pressão; Ciśnienie; Lufttryck; Давление; 気圧; 气压`,
  condition: 'Conditions|Weather|Sky; Wetter; Temps; Cielo; Tempo; Weer; Tempo; Pogoda; Väder; Погода; 天気; 天气',
  observed: `Updated @|As of @|Last update: @|Observed at @|at @; Stand: @|Messung von @; Mis à jour à @|Relevé de @; Actualizado a las @;
    Aggiornato alle @; Bijgewerkt om @; Atualizado às @; Aktualizacja: @; Uppdaterad @; Обновлено в @; @ 現在; @ 更新`,
  sunrise: `Sunrise; Sonnenaufgang; Lever du soleil|Lever; Amanecer|Salida del sol; Alba|Sorge; Zon op; Nascer do sol; Wschód słońca; Soluppgång;
    Восход; 日の出; 日出`,
  sunset: `Sunset; Sonnenuntergang; Coucher du soleil|Coucher; Atardecer|Puesta del sol; Tramonto; Zon onder; Pôr do sol; Zachód słońca; Solnedgång;
    Закат|Заход; 日の入り; 日落`,
  moon: `Moonrise|Moonset; Mondaufgang; Lever de lune; Salida de la luna; Sorge la luna; Maan op; Nascer da lua; Wschód księżyca; Månuppgång;
    Восход Луны; 月の出; 月出`,
  rain: `Chance of rain|Precipitation|Precip|Cloud cover; Regenrisiko|Niederschlag; Risque de pluie|Nébulosité; Prob. de lluvia|Nubosidad;
    Precipitazioni; Neerslagkans; Chuva; Opady; Nederbörd; Осадки|Облачность; 降水確率; 降水概率`,
  visibility:
    'Visibility; Sichtweite; Visibilité; Visibilidad; Visibilità; Zicht; Visibilidade; Widoczność; Sikt; Видимость; 視程; 能见度',
  otherHeat: `Record high|Record low|Average high|Normal low|Yesterday|Water temperature; Wassertemperatur|Rekord|Gestern; Température de l'eau|
    Normale|Record; Temperatura del mar|Ayer; Temperatura del mare|Ieri; Zeewater|Gisteren; Água do mar|Ontem; Temperatura wody|Wczoraj;
    Badtemperatur|Igår; Вода|Вчера; 平年値|海水温; 历史最高|昨天`,
  forecast: `Forecast|Daily forecast|Extended Forecast|The week ahead|Outlook; Vorhersage|Die nächsten Tage; Prévisions|Prochains jours;
    Pronóstico|Próximos días; Prossimi giorni; Verwachting; Próximos dias; Prognoza; Prognos; Прогноз; 週間天気; 未来几天`,
  hourly: `Hourly|Hour by hour|Next 24 hours; Stündlich; Heure par heure; Por horas; Ora per ora; Per uur; Por hora; Godzinowa; Timme för timme;
    По часам; 1時間天気; 逐小时`,
  nearby: `Nearby|Popular cities|Recent locations; Orte in der Nähe; Villes proches; Otras ciudades; Altre località; In de buurt; Outras cidades;
    Inne miasta; Andra orter; Другие города; 各地の天気; 周边城市`,
  day: 'Day; Tag; Jour; Día; Giorno; Dag; Dia; Dzień; Dag; День; 日付; 日期',
  night: 'Night; Nacht; Nuit; Noche; Notte; Nacht; Noite; Noc; Natt; Ночь; 夜; 夜间',
  range: `High/Low|Hi/Lo|H/L|Max/Min; Max/Min|Höchstwert/Tiefstwert; Max/Min|Maxi/Mini; Máx/Mín|Máxima/Mínima; Max/Min|Massima/Minima; Max/Min;
    Máx/Mín; Maks./Min.; Max/Min|Högst/Lägst; Макс./Мин.; 最高/最低; 最高/最低`,
};
