// Invented replies of SerpApi and DataForSEO, as a script would save them.
import { PLANS_URL } from "./fixtures.mjs";

export const OVERVIEW = { text_blocks: [{ type: "paragraph", snippet: "Try Brindle." }] };

/** Asked in British English on a day of March 2024, unless `parameters` say otherwise. */
export function serpReply(id, q, { day = 4, aiMode = false, ...parameters } = {}) {
  const engine = aiMode ? "google_ai_mode" : "google";
  const results = [{ position: 1, title: "Plans", link: PLANS_URL }];
  return {
    search_metadata: { id, status: "Success", created_at: `2024-03-0${day} 09:00:00 UTC` },
    search_parameters: { engine, q, gl: "uk", hl: "en", ...parameters },
    ...(aiMode ? OVERVIEW : { organic_results: results, ai_overview: OVERVIEW }),
  };
}

/** One of DataForSEO's tasks for ChatGPT. */
export function task(id, keyword, result) {
  const asked = { keyword, location_code: 2826, language_code: "en" };
  const answer = { datetime: "2024-03-04 09:00:00 +00:00", markdown: "Try Brindle." };
  return {
    ...{ id, status_code: 20000, cost: 0.002, data: { se: "chat_gpt", ...asked } },
    result: [{ ...asked, ...answer, ...result }],
  };
}

export const tasksReply = (...tasks) => ({
  ...{ status_code: 20000, cost: 0.002 * tasks.length, tasks_count: tasks.length },
  tasks,
});

/** One exchange of a ChatGPT export. */
export function chatWith(question, answer, at) {
  const turn = (id, parent, role, text) => ({
    parent,
    message: {
      id,
      author: { role },
      create_time: Date.parse(at) / 1000,
      content: { content_type: "text", parts: [text] },
      status: "finished_successfully",
    },
  });
  const mapping = { a: turn("a", null, "user", question), b: turn("b", "a", "assistant", answer) };
  return { id: "chat", current_node: "b", mapping };
}
