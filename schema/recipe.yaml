type: Recipe
description: How to make a dish.
schemaOrg: [Recipe]

identity: [[_site, name]]
needsAny: [[ingredients]]
freshFor: 30d

fields:
  name:
    description: What the dish is called.
    is: Text
    heading: true
    required: true
    label: [Recipe name, Recipe title]

  ingredients:
    description: What goes in, each with its quantity as printed.
    is: Text
    list: true
    schemaOrg: [recipeIngredient, ingredients]
    looksLike: '^[^\p{L}\p{N}]{0,3}\p{N}[\p{N}\s/⁄.,–-]{0,12}(?:k?g|gr|grams?|[mcd]?l|oz|ounces?|lbs?|pounds?|cups?|c|tb?sps?|tbs|t(?:ea|able)spoons?|cloves?|cans?|pinch|large|medium|small|eggs?|[et]l|prise|[mts]sk|ss|ts|spsk|cuill\p{L}*|cucha\p{L}*|cucchia\p{L}*|colher\p{L}*|xícaras?|tazas?|łyż\p{L}*|lží\p{L}*|гр?|мл|шт|ст|ч)(?!\p{L})'
    label: [Ingredients, Ingredient list, What you need, "What you'll need", You will need, "You'll need", Zutaten,
            Ingrédients, Ingredientes, Ingredienti, Ingrediënten, Benodigdheden, Ingredienser, Det skal du bruge,
            Du trenger, Ainekset, Ainesosat, Składniki, Suroviny, Ingredience, Hozzávalók, Ingrediente, Sastojci,
            Sestavine, Malzemeler, Υλικά, Συστατικά, Ингредиенты, Продукты, Інгредієнти, Продукти, 材料, 재료]

  instructions:
    description: The steps, in order.
    is: Text
    list: true
    schemaOrg: recipeInstructions
    label: [Instructions, Directions, Method, Preparation, Steps, Procedure, How to make it, How to make, Zubereitung,
            Anleitung, Préparation, Étapes, Preparación, Elaboración, Instrucciones, Preparazione, Procedimento,
            Modo de preparo, Preparação, Bereiding, Bereidingswijze, Instructies, Gör så här, Instruktioner,
            Fremgangsmåde, Fremgangsmåte, Slik gjør du, Sådan gør du, Valmistus, Ohje, Przygotowanie, Wykonanie, Postup,
            Elkészítés, Mod de preparare, Priprema, Yapılışı, Hazırlanışı, Εκτέλεση, Приготовление, Приготування,
            作り方, 做法]

  prepTime:
    description: How long the work before cooking takes.
    is: Duration
    label: [Prep time, Prep, Preparation time, Active time, Hands-on time, Arbeitszeit, Vorbereitungszeit, Vorbereitung,
            Temps de préparation, Tiempo de preparación, Tempo di preparazione, Tempo de preparo, Voorbereidingstijd,
            Förberedelsetid, Forberedelsestid, Arbejdstid, Czas przygotowania, Doba přípravy]

  cookTime:
    description: How long it cooks or bakes.
    is: Duration
    label: [Cook time, Cook, Cooking time, Bake time, Baking time, Kochzeit, Backzeit, Garzeit, Temps de cuisson, Cuisson,
            Tiempo de cocción, Cocción, Tempo di cottura, Cottura, Tempo de cozimento, Kooktijd, Oventijd, Tillagningstid,
            Czas gotowania, Doba vaření]

  restTime:
    description: How long it rests, rises or chills.
    is: Duration
    label: [Rest time, Resting time, Chill time, Chilling time, Cooling time, Rise time, Rising time, Marinating time,
            Inactive time, Additional time, Ruhezeit, Kühlzeit, Temps de repos, Tiempo de reposo, Tempo di riposo, Wachttijd]

  totalTime:
    description: How long it takes from start to finish.
    is: Duration
    label: [Total time, Total, Ready in, Time, Takes, Gesamtzeit, Gesamt, Fertig in, Zeit, Dauer, Temps total, Prêt en,
            Tiempo total, Tiempo, Tempo totale, Tempo total, Tempo, Totale tijd, Bereidingstijd, Total tid, Tid i alt,
            Samlet tid, Tid, Kokonaisaika, Valmistusaika, Czas całkowity, Czas, Celkový čas, Összesen, Timp total,
            Toplam süre, Συνολικός χρόνος, Общее время, Время приготовления, 調理時間]

  servings:
    description: How many people it feeds, or how many pieces it makes.
    is: Int
    schemaOrg: [recipeYield, yield]
    label: [Servings, Serves, Yield, Makes, Portions, People, Persons, Portionen, Personen, Personnes, Parts, Raciones,
            Porciones, Personas, Comensales, Porzioni, Persone, Dosi per, Porções, Rendimento, Pessoas, Porties,
            Portioner, Porsjoner, Personer, Annosta, Porcje, Porcji, Porce, Porcí, Adag, Porții, Kişilik, Μερίδες, Порции,
            Порций, 人分]

  servingSize:
    description: How much one serving is. It is read so that its label is not taken for that of servings.
    is: Text
    hidden: true
    schemaOrg: nutrition.servingSize
    label: [Serving size, Per serving, Per portion, Pro Portion, Par portion, Por ración, Per porzione, Por porção]
