// What the server sends the card player. Devices keep some of it across upgrades.

/** Made by apps/practice/questions.py. */
export interface Question {
  card: number;
  cardId: string;
  itemId: string;
  label: string;
  isNew: boolean;
  flag: number;
  ticket: string;
  html: string;
  marking: "rating" | "spelling" | "choice";
  /** The values that are sure to be correct. */
  right: string[];
  expected: string;
  language: string;
  media: string[];
  /** In the stock: the days until it is due again after its first answer, or null for never. */
  waits?: { right: number | null; wrong: number | null };
  /** Set by the device: its entry in the stock's `ways`. */
  ways?: Record<string, Question>;
  /** Set by the device, once what the buttons say about the card's return may be untrue. */
  isStale?: boolean;
}

export type Outcome = "right" | "wrong" | "buried" | "suspended";
export type Verdict = "correct" | "close" | "wrong" | "ungraded";

export interface Turn {
  id: string;
  card: number;
  outcome: Outcome;
  question?: Question;
}

/** An answer whose verdict is on the screen. */
export interface Marked {
  turn: Turn;
  fields: URLSearchParams;
  given: string;
  judgement: string;
}

export interface SessionName {
  id: string;
  kind: string;
  deck: string;
  /** The way of asking that was picked on starting, if any. */
  askBy?: string;
  /** It began with no signal, so its cards come from the stock alone. */
  isLocal: boolean;
}

export interface Batch {
  questions: Question[];
  hasMore: boolean;
  /** How many answers come before a missed card returns. */
  missGap: number;
  /** This and the rest come only with a sitting's first batch. */
  expected?: number;
  turns?: Turn[];
  again?: Question[];
  openers?: Question[];
}

export interface AnswerReply {
  verdict?: Verdict;
  judgement?: string;
  again?: Question;
  tryAgain?: string;
}

/** Made by apps/board/offline/stock.py. */
export interface Stock {
  days: {
    ends: number;
    reviews: number;
    new: number;
    isOff?: boolean;
    /** What is left of the limits that decks set, by deck. */
    deckReviews?: Record<string, number>;
    deckNew?: Record<string, number>;
  }[];
  decks: { id: string; name: string; isBeneath?: boolean }[];
  entries: {
    stamp: string;
    day: number;
    decks: string[];
    limitedBy?: string[];
    /** Until this day it is asked first, whatever the limits. */
    examDay?: number;
  }[];
  questions: Record<string, Question>;
  /** By stamp, and then by way: the card as it is asked in ways other than its usual one. */
  ways: Record<string, Record<string, Question>>;
  cardsPerRound: number;
  missGap: number;
}

/** Something done to a card on this device since the stock was planned. */
export interface Done {
  id: string;
  card: number;
  at: number;
  outcome: Outcome;
  isNew: boolean;
}
