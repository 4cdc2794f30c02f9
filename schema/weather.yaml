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
    label: [Location, Weather for, Weather in, Forecast for, Conditions at]
  current:
    description: The latest observation.
    label: [Current conditions, Current weather, Currently, Current, Right now, Now, Latest observation, Observations,
            Observed, Live]
    fields:
      temperature:
        is: Temperature
        description: The temperature of the air.
        label: [Temperature, Temp, Air temperature, Lämpötila]
        within: 2
      feelsLike:
        is: Temperature
        description: The temperature as it feels, with wind and humidity.
        label: [Feels like, Apparent temperature, Wind chill, Heat index]
        within: 3
      dewPoint:
        is: Temperature
        description: The temperature at which dew would form.
        label: [Dew point]
        within: 2
      condition:
        is: Text
        description: The sky and any precipitation, in the source's words.
        label: &condition [Condition, Conditions, Sky, Weather, Outlook, Summary]
      humidity:
        is: Percent
        description: Relative humidity, from 0 to 100.
        label: [Humidity, Relative humidity, RH]
        within: 8
      windSpeed:
        is: Speed
        description: The speed of the wind, without gusts.
        label: [Wind speed, Wind, Winds]
        within: 8
      windGust:
        is: Speed
        description: The speed of the wind's gusts.
        label: [Gust, Wind gust, Gusting]
        within: 12
      windDirection:
        is: Number
        description: Where the wind blows from, in degrees clockwise from north.
        label: [Wind direction]
        within: 45
      pressure:
        is: Pressure
        description: Air pressure, at sea level where the source gives that.
        label: [Pressure, Barometer, Air pressure, Sea level pressure, Altimeter]
        within: 3
      observedAt:
        is: Moment
        description: When this was observed.
        label: [Observed, Observed at, Updated, Last update, Last updated, As of, Reported]
  sunrise:
    is: Moment
    description: Today's sunrise.
    label: [Sunrise]
    within: 5
  sunset:
    is: Moment
    description: Today's sunset.
    label: [Sunset]
    within: 5
  forecast:
    description: The coming days, in order.
    list: true
    label: [Forecast, Outlook]
    # Some sources give a weekday and some a date as well, so each must agree only where both have it.
    identity: [['day?', 'date?']]
    fields:
      day:
        is: Weekday
        description: The day of the week.
        heading: true
        label: [Day]
      date:
        is: Date
        description: The local date.
        heading: true
        label: [Date]
      condition:
        is: Text
        description: The day's weather, in the source's words.
        label: *condition
      high:
        is: Temperature
        description: The highest temperature.
        label: [High, Hi, Max, Maximum]
        within: 2
      low:
        is: Temperature
        description: The lowest temperature.
        label: [Low, Lo, Min, Minimum]
        within: 2
