packs: [../policies]
