// What flight pages say, in the form that `glossary` reads (its first six languages), and the names on them.
export const WORDS = {
  title: `@ Flight Status|Flight @|@ - Live flight tracker|Track @|@; Flugstatus @|Flug @; Vol @|Suivi du vol @; Vuelo @|Estado del vuelo @;
    Volo @|Stato del volo @; Vlucht @`,
  menu: `Book|Check-in|Flight status|Departures|Arrivals|Airports|Airlines|Live map|Delays|Baggage|Log in; Buchen|Abflug|Ankunft|Parken|Gepäck;
    Réserver|Départs|Arrivées|Bagages; Reservar|Salidas|Llegadas|Equipaje; Prenota|Partenze|Arrivi|Bagagli; Boeken|Vertrek|Aankomst|Parkeren`,
  ends: `Departure/Arrival|Departure/Arrival|Departs/Arrives|From/To|Origin/Destination|DEPARTURE/ARRIVAL|Departing/Arriving; Abflug/Ankunft|
    Von/Nach; Départ/Arrivée; Salida/Llegada|Origen/Destino; Partenza/Arrivo; Vertrek/Aankomst|Van/Naar`,
  events: 'Departure/Arrival; Abflug/Ankunft; Départ/Arrivée; Salida/Llegada; Partenza/Arrivo; Vertrek/Aankomst',
  from: 'From/To|Origin/Destination; Von/Nach; De/À; Origen/Destino; Da/A; Van/Naar',
  scheduled:
    'Scheduled|Scheduled|Sched.|Planned|Scheduled time; Geplant|Planmäßig; Programmé|Prévu; Programada; Programmato; Gepland',
  estimated: 'Estimated|Expected|Est.; Erwartet|Voraussichtlich; Estimé; Estimada; Stimato; Verwacht',
  actual: 'Actual|Actual|Actual time; Tatsächlich; Réel; Real; Effettivo; Werkelijk',
  gate: 'Gate; Gate|Flugsteig; Porte; Puerta; Gate|Uscita; Gate',
  desk: 'Check-in/Baggage claim|Desks/Belt; Schalter/Gepäckband; Comptoir/Tapis; Mostrador/Cinta; Banchi/Nastro; Balie/Bagageband',
  flight: 'Flight|Flight number; Flug|Flugnummer; Vol; Vuelo; Volo; Vlucht',
  airline: 'Airline|Carrier|Operated by; Fluggesellschaft; Compagnie; Aerolínea; Compagnia; Maatschappij',
  status: 'Status|Flight status; Status; Statut; Estado; Stato; Status',
  date: 'Date; Datum; Date; Fecha; Data; Datum',
  aircraft: 'Aircraft|Equipment; Flugzeug; Appareil; Avión; Aereo; Toestel',
  duration: 'Duration|Flight time; Flugdauer; Durée; Duración; Durata; Vluchtduur',
  distance: 'Distance; Entfernung; Distance; Distancia; Distanza; Afstand',
  codeshare: 'Codeshares|Also sold as; Codeshare; Partage de code; Código compartido; Codeshare; Codeshare',
  history: `Flight history|Past and upcoming flights|Recent flights|Activity; Flugverlauf|Letzte Flüge; Historique des vols; Historial de vuelos;
    Storico voli; Vluchtgeschiedenis`,
  others:
    'Other flights on this route|Similar flights; Weitere Flüge; Autres vols; Otros vuelos; Altri voli; Andere vluchten',
  inbound:
    'Where is my plane?|Inbound flight|Incoming aircraft; Vorheriger Flug; Vol précédent; Vuelo anterior; Volo precedente; Vorige vlucht',
  search: 'Search|Track flight; Suchen; Rechercher; Buscar; Cerca; Zoeken',
  faq: `How early should I arrive? Check-in closes 45 minutes before departure, and the gate closes 20 minutes before.|
    What if @ is delayed or cancelled? You may be owed up to EUR 600.|How often does @ fly? It is scheduled 7 times a week.|
    All times are local. Terminal and gate may change at short notice.; Ist @ verspätet oder annulliert? Bis zu 600 EUR Entschädigung.;
    Le vol @ est retardé ou annulé ? Jusqu'à 600 EUR.; ¿Vuelo @ retrasado o cancelado? Reclama hasta 600 EUR.;
    Volo @ in ritardo o cancellato? Fino a 600 EUR.; Is @ vertraagd of geannuleerd? Claim tot 600 EUR.`,
  SCHEDULED: "Scheduled|On time|On Time; Planmäßig|Pünktlich; À l'heure; Programado|En hora; In orario; Op tijd",
  BOARDING: 'Boarding|Gate open|Final call; Einsteigen; Embarquement; Embarque; Imbarco; Boarding',
  IN_FLIGHT: 'En route|In flight|In Air|Departed|Airborne; Gestartet; En vol; En vuelo; In volo; Vertrokken',
  ARRIVED: 'Arrived|Landed|LANDED; Gelandet; Atterri|Arrivé; Aterrizado; Atterrato; Geland',
  DELAYED: 'Delayed; Verspätet; Retardé; Retrasado; In ritardo; Vertraagd',
  CANCELLED: 'Cancelled|Canceled; Annulliert; Annulé; Cancelado; Cancellato; Geannuleerd',
};

const rowsOf = (text: string) => text.split(/;\s*/).map((row) => row.split('|'));

export const AIRLINES =
  rowsOf(`AA|AAL|American Airlines; DL|DAL|Delta Air Lines; UA|UAL|United Airlines; B6|JBU|JetBlue;
  BA|BAW|British Airways; LH|DLH|Lufthansa; AF|AFR|Air France; KL|KLM|KLM Royal Dutch Airlines; IB|IBE|Iberia; FR|RYR|Ryanair;
  U2|EZY|easyJet; EK|UAE|Emirates; QF|QFA|Qantas; AC|ACA|Air Canada; TK|THY|Turkish Airlines; 6E|IGO|IndiGo; EI|EIN|Aer Lingus`).map(
    ([code = '', icao = '', name = '']) => ({ code, icao, name }),
  );

export const AIRPORTS =
  rowsOf(`JFK|KJFK|New York|John F. Kennedy Intl|EST; LAX|KLAX|Los Angeles|Los Angeles International Airport|PST;
  ORD|KORD|Chicago|O'Hare International|CDT; DEN|KDEN|Denver, CO|Denver Intl|MDT; BOS|KBOS|Boston, MA|Logan International Airport|EDT;
  SEA|KSEA|Seattle|Seattle-Tacoma Intl|PDT; YYZ|CYYZ|Toronto|Pearson International|EDT; LHR|EGLL|London|Heathrow Airport|BST;
  MAN|EGCC|Manchester|Manchester Airport|GMT; FRA|EDDF|Frankfurt|Frankfurt am Main|CET; CDG|LFPG|Paris|Charles de Gaulle|CEST;
  AMS|EHAM|Amsterdam|Schiphol|CET; MAD|LEMD|Madrid|Barajas|CET; FCO|LIRF|Roma|Fiumicino|CET; LIS|LPPT|Lisbon|Humberto Delgado|WET;
  ATH|LGAV|Athens|Eleftherios Venizelos|EET; DXB|OMDB|Dubai|Dubai International|GST; DEL|VIDP|Delhi|Indira Gandhi Intl|IST;
  HND|RJTT|Tokyo|Haneda Airport|JST; SYD|YSSY|Sydney|Kingsford Smith|AEDT; GRU|SBGR|São Paulo|Guarulhos|BRT`).map(
    ([code = '', icao = '', city = '', name = '', zone = '']) => ({ code, icao, city, name, zone }),
  );
