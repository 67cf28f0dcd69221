import { expect, test } from "vitest";
import { addressOf, openPage } from "./address";
import { href, readRoute } from "./routes";

test.each([
  "/games/tic-tac-toe",
  "/games/tic-tac-toe?from=XOXO.....&symmetry=off&in=XOXO.....@4,XOXOX....@2&at=XOXOX..O.&camera=-12,40,800&step=4",
  "/games/six-mens-morris?focus=B...............:w:5-6&compare=five-mens-morris&scale=log&step=0",
  "/games/five-mens-morris/gallery?depth=3,4&scope=made&split=winner,mover&pick=first,first&offset=500000&step=34",
  "/games/six-mens-morris?pool=stage:5v5,kind:fork.first&by=label&pick=stage:5v5,kind:fork.first,depth:3&step=9",
  "/games/tic-tac-toe/gallery?split=&find=&step=1",
])("%s is read and written unchanged", (link) => {
  const route = readRoute(link);
  expect(route.damage).toBeUndefined();
  expect(href(route.address)).toBe(link);
});

test("a link never ends in a position's dots", () => {
  expect(href({ ...addressOf("tic-tac-toe"), at: "X........" })).toBe("/games/tic-tac-toe?at=X........&step=0");
});

test("text cannot break out of its parameter", () => {
  const find = "a&step=9#<b>+%";
  expect(readRoute(href({ ...addressOf("tic-tac-toe"), find })).address).toMatchObject({ find, step: 0 });
});

test("a pool's path may hold commas", () => {
  const pool = ["stage:a, b", "label:50%2C"];
  expect(readRoute(href({ ...addressOf("tic-tac-toe"), pool })).address).toMatchObject({ pool });
});

test.each(["step=-1", "symmetry=maybe", "camera=1,2,0", "stpe=3"])("%s is damage, and the rest is kept", (part) => {
  const { address, damage } = readRoute(`/games/tic-tac-toe?at=X........&${part}`);
  expect(damage.message).toContain(part.split("=")[0]);
  expect(href(address)).toBe("/games/tic-tac-toe?at=X........&step=0");
});

test("what other sites add to a link is ignored", () => {
  expect(readRoute("/games/tic-tac-toe?step=2&utm_source=mail").damage).toBeUndefined();
});

test("a page's address holds its own parameters, and another page's are damage", () => {
  const { address, damage } = readRoute("/games/tic-tac-toe/play?moves=a1&focus=X........");
  expect(address.moves).toEqual(["a1"]);
  expect(address).not.toHaveProperty("focus");
  expect(damage.message).toContain("focus");
});

test("another page keeps the folding, the step and the tour, and nothing of the page that was left", () => {
  const { address } = readRoute("/games/tic-tac-toe?symmetry=off&at=X........&tour=forks&stop=2&find=X&step=3");
  expect(href(openPage(address, "play"))).toBe("/games/tic-tac-toe/play?symmetry=off&tour=forks&stop=2&step=3");
});
