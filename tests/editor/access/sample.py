"""A document with one of everything, under review."""

from tests.support.documents import ok

DOT = (
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ"
    "AAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)

RICH = f"""\
---
status: draft
---

# Launch plan

The app will be able to keep working, within the [error budget](#rollout).[^1] :tada:

- Crews
  1. North, with `sync`
  2. South
- [x] Queue writes
- [ ] Test a week offline

> Keep **both** versions, and _ask_.

## Rollout

| Stage | Who gets it, and from which day on | Share |
|---|---|--:|
| Pilot | Two survey crews | 2% |
| Beta | Everyone who opted in | 25% |

```js
const retries = count("failed") + 1; // and then give up
```

> [!WARNING]
> Press <kbd>Esc</kbd> if $x^2 > 1$, or write to <https://example.org/a/rather/long/address/for/help>.

![A green dot]({DOT}) ![A lost chart](chart.png)

---

[^1]: One failure in a thousand.
"""


async def under_review(server, markdown=RICH):
    doc = await server.create(markdown, title="Launch plan for the offline mode")
    agent = await doc.link("commenter", kind="agent", name="reviewer")
    suggest = {"type": "suggestion.add", "kind": "replace"}
    ok(await agent.op(**suggest, quote="will be able to keep", content="keeps", text="Shorter."))
    ok(await agent.op("comment.add", quote="Two survey crews", text="Which two?"))
    return doc, agent


EMBEDS = """\
<h2 align="center">Field kit</h2>

<details>
<summary>What to pack</summary>

A charger.

</details>

<table><tr><th>Item</th><th>Count</th></tr><tr><td>Radio</td><td>2</td></tr></table>

<ul><li>A <a href="https://example.org/map">map</a></li></ul>

```mermaid
graph LR
  Draft --> Review --> Publish --> Announce --> Archive
```

$$a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p = 1$$
"""
