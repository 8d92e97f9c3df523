# Fudge dice on a ladder, opposed rolls, stress with thresholds, and skills that grow by failing.
name: The Night Ferry
text: A river crew carries the dead across, and not all of them want to go.
health: Grit

budgets:
  Skill points: 10

tables:
  # What a blow costs, by how far it beat the defence.
  Harm: { 0: 1, 2: 2, 4: 1d2 + 2, 6: 1d4 + 3 }

sheet:
  Who:
    choices: [Post]
    texts: [Trouble]
  Skills:
    numbers: [Brawl, Dodge, Nerve, Rivercraft, Rites]
    max: 3
    limit: 5
    budget: Skill points
    cost: rank * (rank + 1) / 2
    improve: 4dF + 5 > 2 * rank
  Body and soul:
    formulas:
      Padding: { formula: 0, text: Taken off every blow. }
    pools:
      Grit: 5 + Nerve + Post.grit
      Stress: { max: 6, start: 0, text: Rattled at 2. Haunted at 4. Broken at 6. }
      Obols: { max: 5, start: 2, text: The fare of the dead. One buys a prayer. }

checks:
  Overcome:
    tests: [Skills]
    inputs:
      Ladder:
        options: { Poor: -1, Mediocre: 0, Average: 1, Fair: 2, Good: 3, Great: 4, Superb: 5 }
        default: 2
    roll: 4dF + score
    against: Ladder
    outcomes:
      With style: margin >= 3
      Success: margin > 0
      At a cost: margin = 0
      Failure: otherwise
    on:
      With style: [{ gain: Obols }]
      At a cost: [{ gain: Stress }]
      Failure: [{ gain: Stress, by: 2 }, { mark: true }]
  Clash:
    roll: 4dF + score
    against: 4dF + target.Dodge
    outcomes:
      Hit: margin >= 0
      Miss: otherwise

actions:
  Strike:
    item: weapon
    target: enemy
    range: item.reach
    check: Clash
    score: Brawl
    steps:
      - { lose: target.Grit, by: Harm(margin) + item.weight - target.Padding, when: success }
  Wail:
    needs: has(Restless)
    target: enemy
    range: 4
    check: Clash
    score: Rites
    against: 4dF + target.Nerve
    on:
      Hit: [{ gain: target.Stress, by: Harm(margin) }]
  Pray:
    target: ally
    range: 2
    cost: { Obols: 1 }
    steps:
      - { lose: target.Stress, by: 1 + Rites }

turns:
  order: [Nerve, Dodge]
  move: 3 + Rivercraft
  unit: planks

rest:
  steps:
    - { set: Grit, to: Grit.max }
    - { lose: Stress, by: 2 }

conditions:
  Rattled: { when: Stress >= 2 and Stress < 4, effects: { checks: -1 } }
  Haunted: { when: Stress >= 4, effects: { checks: -2 } }
  Broken: { when: Stress >= 6, helpless: true }
  Taken Out: { when: Grit <= 0, helpless: true }

items:
  Boathook: { tags: [weapon], stats: { reach: 2, weight: 1 } }
  Censer: { tags: [weapon], stats: { reach: 1, weight: 0 }, effects: { Rites: 1 } }
  Cold Hands: { tags: [weapon], stats: { reach: 1, weight: 0 }, loot: false }
  Oilskin: { slot: coat, effects: { Padding: 1 } }

feats:
  Deckhand: { choice: Post, stats: { grit: 2 }, items: [Boathook, Oilskin] }
  Chaplain: { choice: Post, items: [Censer] }
  Restless: { text: Dead and not resigned to it. }

opponents:
  Drowned Man: { fields: { Grit: 6, Brawl: 2, Dodge: 0 }, items: [Cold Hands] }
  Weeping Bride: { fields: { Grit: 4, Rites: 3, Dodge: 2 }, feats: [Restless] }

characters:
  Odile:
    fields: { Post: Chaplain, Rites: 3, Nerve: 2, Dodge: 1, Trouble: Knows too many passengers by name }
