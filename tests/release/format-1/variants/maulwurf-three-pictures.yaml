extends: maulwurf
name: Maulwurf with three pictures
text: >
  The mole's friends hide in sixteen hills. Several pictures lie face up, and any of them may be
  found, so young players score sooner. Most pictures wins.

options:
  add on_show: {default: 3, min: 1, max: 16, text: Pictures that lie face up}

zones:
  sought: {capacity: on_show}

procedures:
  seek:
    text: Turn up pictures until $on_show lie face up or the stack is empty. Then search one hill.
    before:
      - while: count(sought) < on_show and not empty(stack)
        do: move top(stack) to sought

actions:
  search:
    text: >
      Show one mole card to all and put it back. If it matches any face-up picture, keep that
      picture and go again.

examples: maulwurf-three-pictures.examples.yaml
