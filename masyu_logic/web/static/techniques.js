// Each technique in a sentence, so that a first hint can say what to look for.

import { call, ignoreExpected } from "./api.js";
import { settings } from "./settings.js";

let ideas = new Map();

export const ideaOf = (code) => ideas.get(code);

export async function learnTechniques() {
  const { language } = settings;
  const techniques = (await call("techniques", { language }).catch(ignoreExpected)) ?? [];
  if (language === settings.language) ideas = new Map(techniques.map(({ code, idea }) => [code, idea]));
}
