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
    label: [Ingredients, Ingredient list, What you need, "What you'll need", You will need, "You'll need", Ainekset,
            Ainesosat, Hozzávalók, Ingrediente, Sastojci, Sestavine, Υλικά, Συστατικά, Інгредієнти, Продукти]

  instructions:
    description: The steps, in order.
    is: Text
    list: true
    schemaOrg: recipeInstructions
    label: [Instructions, Directions, Method, Preparation, Steps, Procedure, How to make it, How to make, Valmistus,
            Ohje, Elkészítés, Mod de preparare, Priprema, Εκτέλεση, Приготування]

  prepTime:
    description: How long the work before cooking takes.
    is: Duration
    label: [Prep time, Prep, Preparation time, Active time, Hands-on time]

  cookTime:
    description: How long it cooks or bakes.
    is: Duration
    label: [Cook time, Cook, Cooking time, Bake time, Baking time]

  restTime:
    description: How long it rests, rises or chills.
    is: Duration
    label: [Rest time, Resting time, Chill time, Chilling time, Cooling time, Rise time, Rising time, Marinating time,
            Inactive time, Additional time]

  totalTime:
    description: How long it takes from start to finish.
    is: Duration
    label: [Total time, Total, Ready in, Time, Takes, Kokonaisaika, Valmistusaika, Összesen, Timp total,
            Συνολικός χρόνος]

  servings:
    description: How many people it feeds, or how many pieces it makes.
    is: Int
    schemaOrg: [recipeYield, yield]
    label: [Servings, Serves, Yield, Makes, Portions, People, Persons, Annosta, Adag, Porții, Μερίδες]

  servingSize:
    description: How much one serving is. It is read so that its label is not taken for that of servings.
    is: Text
    hidden: true
    schemaOrg: nutrition.servingSize
    label: [Serving size, Per serving, Per portion]
