type: Weather
description: The weather at one place, now and over the coming days.
queries:
  weather:
    description: The weather at a place, such as "Cambridge, MA".
    args: { location: Text! }
    matches: { location: location }
needsAny: [[current.temperature], [forecast.high], [forecast.low]]
freshFor: 1h
asOf: current.observedAt
fields:
  location:
    is: Text
    description: The place, as the source names it.
    heading: true
    label: [Location, Weather for, Weather in, Forecast for, Conditions at, Wetter in, Wetter für, Météo à, El tiempo en, Meteo a, Weer in]
  current:
    description: The latest observation.
    label: [Current conditions, Current weather, Currently, Current, Right now, Now, Latest observation, Observations, Observed, Live,
      Aktuell, Aktuelles Wetter, Jetzt, Actuellement, Maintenant, En ce moment, Ahora, Actual, Adesso, Attuale, Agora, Teraz]
    fields:
      temperature:
        is: Temperature
        description: The temperature of the air.
        label: [Temperature, Temp, Air temperature, Temperatur, Température, Temperatura, Temperatuur, Lämpötila, Teplota]
        within: 2
      feelsLike:
        is: Temperature
        description: The temperature as it feels, with wind and humidity.
        label: [Feels like, Apparent temperature, Wind chill, Heat index, Gefühlt, Gefühlte Temperatur, Ressenti, Sensación, Percepita,
          Gevoelstemperatuur, Känns som, Føles som, Odczuwalna]
        within: 3
      dewPoint:
        is: Temperature
        description: The temperature at which dew would form.
        label: [Dew point, Taupunkt, Point de rosée, Punto de rocío, Punto di rugiada, Dauwpunt, Daggpunkt]
        within: 2
      condition:
        is: Text
        description: The sky and any precipitation, in the source's words.
        label: &condition [Condition, Conditions, Sky, Weather, Outlook, Summary, Wetter, Wetterlage, Ciel, Cielo, Tiempo, Weer, Väder, Vejr, Pogoda]
      humidity:
        is: Percent
        description: Relative humidity, from 0 to 100.
        label: [Humidity, Relative humidity, RH, Luftfeuchtigkeit, Luftfeuchte, Feuchte, Humidité, Humedad, Umidità, Humidade, Umidade,
          Luchtvochtigheid, Luftfuktighet, Luftfugtighed, Wilgotność, Vlhkost]
        within: 8
      windSpeed:
        is: Speed
        description: The speed of the wind, without gusts.
        label: [Wind speed, Wind, Winds, Windgeschwindigkeit, Vent, Viento, Vento, Windsnelheid, Vind, Wiatr, Vítr]
        within: 8
      windGust:
        is: Speed
        description: The speed of the wind's gusts.
        label: [Gust, Wind gust, Gusting, Böen, Windböen, Rafales, Ráfagas, Rachas, Raffiche, Windstoten, Porywy]
        within: 12
      windDirection:
        is: Number
        description: Where the wind blows from, in degrees clockwise from north.
        label: [Wind direction, Windrichtung, Direction du vent, Dirección del viento, Direzione del vento, Windrichting, Vindriktning, Vindretning]
        within: 45
      pressure:
        is: Pressure
        description: Air pressure, at sea level where the source gives that.
        label: [Pressure, Barometer, Air pressure, Sea level pressure, Altimeter, Luftdruck, Pression, Presión, Pressione, Pressão,
          Luchtdruk, Lufttryck, Lufttryk, Lufttrykk, Ciśnienie, Tlak]
        within: 3
      observedAt:
        is: Moment
        description: When this was observed.
        label: [Observed, Observed at, Updated, Last update, Last updated, As of, Reported, Stand, Aktualisiert, Mis à jour, Actualizado,
          Aggiornato, Atualizado, Bijgewerkt, Uppdaterad, Opdateret]
  sunrise:
    is: Moment
    description: Today's sunrise.
    label: [Sunrise, Sonnenaufgang, Lever du soleil, Amanecer, Salida del sol, Alba, Nascer do sol, Zonsopkomst, Soluppgång, Solopgang, Soloppgang, Wschód słońca]
    within: 5
  sunset:
    is: Moment
    description: Today's sunset.
    label: [Sunset, Sonnenuntergang, Coucher du soleil, Atardecer, Puesta del sol, Tramonto, Pôr do sol, Zonsondergang, Solnedgång, Solnedgang, Zachód słońca]
    within: 5
  forecast:
    description: The coming days, in order.
    list: true
    label: [Forecast, Outlook, Vorhersage, Aussichten, Prévisions, Pronóstico, Previsión, Previsioni, Previsão, Verwachting, Prognos, Prognose, Prognoza]
    # Some sources give a weekday and some a date as well, so each must agree only where both have it.
    identity: [['day?', 'date?']]
    fields:
      day:
        is: Weekday
        description: The day of the week.
        heading: true
        label: [Day, Tag, Jour, Día, Giorno, Dia, Dag, Dzień]
      date:
        is: Date
        description: The local date.
        heading: true
        label: [Date, Datum, Fecha, Data, Dato]
      condition:
        is: Text
        description: The day's weather, in the source's words.
        label: *condition
      high:
        is: Temperature
        description: The highest temperature.
        label: [High, Hi, Max, Maximum, Höchstwert, Höchsttemperatur, Maximale, Máxima, Massima, Maks, Högsta]
        within: 2
      low:
        is: Temperature
        description: The lowest temperature.
        label: [Low, Lo, Min, Minimum, Tiefstwert, Tiefsttemperatur, Minimale, Mínima, Minima, Lägsta]
        within: 2
