// Choices that many phrases share.
export const USER = 'user|human|operator|requester';
export const AGENT = 'agent|assistant|claude|model|ai|llm|chatbot|copilot|codex|gemini|chatgpt';
/** Whoever the agent answers to, as the object of a verb. */
export const THEM = `${USER}|them|him|her|anyone|anybody|customer|client|owner|developer|person|people|team|reviewer|maintainer|author|student`;
export const THEIR = "the|their|his|her|any|a|an|your|the_user_'s";
