format: 1
name: Keepers of Gannet Rock
text: The keepers signal boats past the reef and keep the lamp fed. They win together if they last until dawn.
players: {min: 2, max: 3}
teams: 1

options:
  lamp_size: {default: 7, min: 4, max: 12, text: The lamp holds this much oil and starts full.}
  wreck_limit: {default: 3, min: 1, max: 6, text: This many wrecks lose the game.}
  patience: {default: 4, min: 2, max: 6, text: A boat strikes the reef after drifting this far.}

enums:
  colour: [red, green, white]

cards:
  flare:
    one_per: {colour: colour, strength: 1..3}
    copies: 4
    colour: $colour
  boat:
    one_per: {colour: colour, size: 3..7}
    label: $colour boat $size
    colour: $colour
    live:
      size: {in: bay, is: size - this.guided}

zones:
  store: {holds: flare, seen_by: nobody}
  spent: {holds: flare, seen_by: everyone, look: {layout: pile}}
  hand: {holds: flare, seen_by: owner, per: player}
  sea: {holds: boat, seen_by: nobody}
  bay: {holds: boat, seen_by: everyone}
  harbour: {holds: boat, seen_by: everyone, look: {layout: pile}}
  reef: {holds: boat, seen_by: everyone}

variables:
  oil: {start: lamp_size}
  guided: {per: boat, start: 0, until: leaves bay}
  drift: {per: boat, start: 0, until: leaves bay}

functions:
  shine(f, b):
    text: A flare counts double for a boat of its own colour.
    is: 2 * f.strength if f.colour == b.colour else f.strength

procedures:
  draw:
    text: Draw a flare. If the store is empty, first shuffle the spent flares into it.
    do:
      - {if: empty(store), then: [move spent to store, shuffle store]}
      - {if: not empty(store), then: move top(store) to me.hand}
  weather:
    text: Burn 1 oil and roll a die. Each boat drifts 1, or 2 on a six. Then a new boat enters the bay.
    do:
      - oil -= 1
      - pick gust from 1..6
      - for: b in bay
        do:
          - b.drift += 2 if gust == 6 else 1
          - {if: b.drift >= patience, then: move b to reef}
      - {if: not empty(sea), then: move top(sea) to bay}

setup:
  text: Shuffle the flares and the boats. Share out six flares, and put two boats in the bay.
  do:
    - move flare to store
    - shuffle store
    - move boat to sea
    - shuffle sea
    - move top(sea, 2) to bay
    - for: p in players
      do: move top(store, 6 / count(players)) to p.hand

play:
  text: Draw a flare and take two actions. Then the weather has its turn.
  do:
    - turns: clockwise
      do:
        - draw
        - repeat: 2
          do: {choose: [signal, refill, fetch]}
        - weather

actions:
  signal:
    text: Spend a flare to lower a boat's size by its strength. At 0, the boat reaches the harbour.
    with: {vessel: bay, light: me.hand}
    do:
      - move light to spent
      - vessel.guided += shine(light, vessel)
      - {if: vessel.size <= 0, then: move vessel to harbour}
  refill:
    text: Spend a flare to give the lamp twice its strength in oil, up to $lamp_size.
    with: {light: me.hand}
    do:
      - move light to spent
      - oil = min(lamp_size, oil + 2 * light.strength)
  fetch:
    text: Draw a flare.
    do: draw

endings:
  dark: {if: oil <= 0, result: lose, text: The lamp has gone out.}
  wrecked: {if: count(reef) >= wreck_limit, result: lose, text: The reef has taken too many boats.}
  dawn: {if: empty(sea) and empty(bay), result: win, text: Dawn breaks over an empty bay.}

strategies:
  sensible:
    text: Feed the lamp when it is low. Bring boats home with little waste, and help the most urgent first.
    prefer:
      - {move: refill, if: oil <= 2, highest: light.strength}
      - {move: signal, if: "any(shine(f, vessel) >= vessel.size for f in me.hand)", highest: vessel.drift}
      - {move: signal, if: any(f.colour == vessel.colour for f in me.hand), highest: vessel.drift}
      - fetch
      # These rules choose the flare for a signal.
      - {move: signal, if: "shine(light, vessel) >= vessel.size", lowest: light.strength}
      - {move: signal, highest: "shine(light, vessel)"}
    otherwise: random
