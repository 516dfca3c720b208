# Tests of the rules: a position, some moves, and what should come of them.
boats pay for a card:
  position:
    zones:
      quay: [Jetty, Lighthouse]
      hand: [[Raft, Barge], []]
  moves:
    - done
    - refused: buy Lighthouse
      because: too few coins
    - buy Jetty
  expect:
    coins: 0
    seat(1).discard: [Jetty]

a shipwright brings a coin and scraps a card:
  position:
    zones:
      hand: [[Shipwright, Leaky Tub], []]
  moves: [use Shipwright, scrap Leaky Tub]
  expect:
    coins: 1
    scrapyard: [Leaky Tub]

a pilot shuffles the discards when the deck runs out:
  position:
    zones:
      hand: [[Pilot], []]
      deck: [[Raft], []]
      discard: [[Barge], []]
  moves: [use Pilot]
  expect:
    seat(1).hand: [Raft, Barge]

a boathouse scores for boats:
  position:
    zones:
      deck: [[Boathouse, Raft, Raft, Barge, Leaky Tub], [Jetty, Lighthouse]]
  expect:
    scores: [1, 9]
