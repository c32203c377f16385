/** All that a model is sent: one system text and one prompt. */
export interface Conversation {
  system: string;
  prompt: string;
}
