packs: [./policies]
