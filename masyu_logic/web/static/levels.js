// The size at which each level is dealt, and what it asks of the player.

export const LEVELS = {
  easy: { width: 5, height: 6, meaning: "Every move shows in a pearl, its neighbours or the ends of one path." },
  medium: { width: 6, height: 6, meaning: "Some move needs a look at a whole region, such as inside and outside." },
  hard: { width: 7, height: 6, meaning: "Some move needs a short what-if: suppose, follow, and find the clash." },
  expert: { width: 7, height: 8, meaning: "Some move needs a long what-if, or one inside another." },
};
