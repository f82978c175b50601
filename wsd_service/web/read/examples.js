export const EXAMPLES = {
  "Two banks": {
    text: "The bank refused to lend us money for a boat. We sat on the bank of the river and watched the light fade.",
  },
  "Two plants": {
    text: "Workers at the steel plant went on strike; the only green plant in the yard had lost its leaves.",
  },
  "Phrasal verbs": {
    text: "She gave up smoking, looked the number up, and called the doctor before the plane took off.",
  },
  Names: {
    text: "Einstein left Berlin for Princeton, where Priya Raman now teaches a course on relativity.",
  },
  Chat: {
    text: "ugh 😩 my mouse died and the laptop crashed again 💻🔥 can u charge the battery before the match?",
  },
};
