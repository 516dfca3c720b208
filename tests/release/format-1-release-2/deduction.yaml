# A deduction game to start from. Its leads, with their effects, are the rows of deduction.csv:
# add a row in any spreadsheet program, and the card is in the game. Then:
#   tablerules validate FILE   finds mistakes, and secrets that the rules give away
#   tablerules test FILE       runs the examples
#   tablerules play FILE       lets you play it
# To try a lead at another price without changing anything:
#   tablerules simulate FILE --sweep lead.footprints.fame=0..3
format: 1
name: Who Took the Tart?
text: >
  One of twelve animals is hidden as the culprit, so any that you see has an alibi. Follow leads,
  and accuse before the others do. The most fame wins.
players: {min: 2, max: 4, default: 3}

# Numbers that a house rule might change. Try: --set disgrace=0
options:
  cases: {default: 3, min: 1, text: Culprits to find}
  reward: {default: 8, min: 0, text: Fame for naming the culprit}
  disgrace: {default: 3, min: 0, text: Fame lost for naming another}
  open_leads: {default: 4, min: 1, text: Leads to choose from}

enums:
  size: [small, middling, large]
  coat: [brown, grey, black, white]

# A table is a list of names with facts about each. A new row is a new suspect.
tables:
  animal:
    columns: {size: size, coat: coat}
    rows:
      vole: {size: small, coat: brown}
      mouse: {size: small, coat: grey}
      mole: {size: small, coat: black}
      ermine: {size: small, coat: white}
      otter: {size: middling, coat: brown}
      badger: {size: middling, coat: grey}
      cat: {size: middling, coat: black}
      hare: {size: middling, coat: white}
      bear: {size: large, coat: brown}
      donkey: {size: large, coat: grey}
      boar: {size: large, coat: black}
      goat: {size: large, coat: white}

cards:
  suspect:
    one_per: {animal: animal}
    colour: $animal.coat
    look: {type: "$animal.size, $animal.coat", back: red}
  lead:
    from: deduction.csv  # an .xlsx or .ods file works too
    # Each field is a column of the sheet. Other columns, for art or notes, are left out.
    fields:
      name: text
      fame: number  # what it brings or, below 0, what it costs
      alibis: number  # how many cards you draw from the crowd
      effect: steps  # several are parted by semicolons
      text: {type: text, default: ""}
    label: $name
    colour: orange
    look:
      corners: {fame: $fame, alibis: $alibis}
      text: $text
      back: orange

# A secret is a card in a zone that not everyone sees. Screens and bots follow `seen_by`.
zones:
  culprit: {holds: suspect, seen_by: nobody}
  crowd: {holds: suspect, seen_by: nobody}
  cleared: {holds: suspect, seen_by: everyone, ordered: false}
  files: {holds: lead, seen_by: nobody}
  desk: {holds: lead, seen_by: everyone, ordered: false, text: The leads that can be followed.}
  followed: {holds: lead, seen_by: everyone, look: {layout: pile}}
  hand: {holds: suspect, seen_by: owner, per: player, look: {title: Alibis}}

variables:
  case: {start: 1}
  size_seen: {type: size or none}
  coat_seen: {type: coat or none}
  solved: {start: false, quiet: true}
  fame: {per: player, start: 0}

# A cell of the sheet can use any function or procedure of this file.
# `me` is the player whose turn it is.
functions:
  witnesses: p in players where p != me and not empty(p.hand)

play:
  text: Play $cases cases. Each is begun by the next player.
  do:
    - for: n in 1..cases
      do: [case = n, open_case, investigate]

# Steps with a name.
procedures:
  open_case:
    text: Shuffle the suspects, hide one, and deal one to each player. The rest are the crowd.
    sentence: Case $case is opened.  # what the log says in place of each card that moves
    do:
      - move suspect to crowd
      - shuffle crowd
      - move top(crowd) to culprit
      - for: p in players
        do: [move top(crowd) to p.hand, p.out = false]
      - move lead to files
      - shuffle files
      - size_seen = none
      - coat_seen = none
      - solved = false
  investigate:
    text: Take turns to follow a lead or accuse, until the case is solved or everyone is out.
    do:
      - turns: clockwise
        from: left(seat(1), case - 1)
        until: solved
        do:
          - while: count(desk) < open_leads and not empty(files)
            do: move top(files) to desk
          - choose: [follow, accuse]
      - show culprit
  clear(n): move top(crowd, min(n, count(crowd))) to cleared
  interview:
    - choose witness from witnesses  # with nobody to choose, the steps below are left out
    - choose asked from coat
    - openly say $witness has $(count(s in witness.hand where s.animal.coat == asked)) in $asked.

# What a player can do: `with` is what they pick, `require` says what is allowed.
actions:
  follow:
    text: Take a lead. Gain or lose its fame, draw its alibis from the crowd, and do what it says.
    with: {card: desk}
    do:
      - move card to followed
      - me.fame += card.fame
      - move top(crowd, min(card.alibis, count(crowd))) to me.hand
      - card.effect  # runs the steps in the card's row
  accuse:
    text: >
      Name an animal. If it is the culprit, gain $reward fame. If not, lose $disgrace, show your
      alibis to all, and sit out the rest of the case.
    with: {named: animal}
    require:
      no_alibi:
        that: all(s.animal != named for s in me.hand + cleared)
        reason: You can see its alibi
      fits:
        that: size_seen in list(none, named.size) and coat_seen in list(none, named.coat)
        reason: It does not fit the traces
    sentence: $me accuses the $named.
    do:
      - if: top(culprit).animal == named
        then: [say That is the culprit!, me.fame += reward, solved = true]
        else: [say It is innocent., me.fame -= disgrace, move me.hand to cleared, me.out = true]

scoring:
  fame: {points: me.fame, text: The fame from leads and accusations.}
show_scores: always

examples: deduction.examples.yaml
