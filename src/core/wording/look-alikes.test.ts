import { expect, it, vi } from 'vitest';
import { allAtOnce } from '../steps';
import * as likeness from './likeness';
import { findLookAlikes } from './look-alikes';

const toolsOf = (lines) =>
  lines.map((line) => line.split(/: (.*)/)).map(([name, description]) => ({ name, description }));

it.each([
  ['search_docs: Search the documentation for relevant pages.', 'find_documents: Finds relevant pages in the docs.'],
  ['get_customer: Get a customer by email.', 'lookup_customer_info: Looks up customer details by email.'],
  [
    'search_kb: Searches the help centre for articles.',
    'query_articles: Search the help centre for matching articles.',
  ],
  ['send_email: Sends an email to a contact.', 'send_email_2: Sends an email to a contact.'],
  ['get_user: Retrieves information about a user.', 'get_user_profile: Gets the profile of a user.'],
  [
    'search_orders: Search for orders by customer name or date.',
    'find_orders: Find orders using a customer name or a date range.',
  ],
  ['get_weather: Get the weather for a city.', 'get_current_weather: Get the current weather for a city.'],
  ['get_weather: Gets the weather for a city.', 'fetch_weather: Gets the weather for a city. Same as get_weather.'],
  ['get_weather: Gets the weather for a city.', 'fetch_weather: Same as get_weather.'],
  ['get_weather: Gets the weather for a city.', 'fetch_weather: Gets the weather for a city. See also get_weather.'],
])('pairs %j with %j', (...lines) => {
  expect(allAtOnce(findLookAlikes(toolsOf(lines)))).toMatchObject([{ leader: 0, followers: [1] }]);
});

it.each([
  ['create_issue: Create an issue in a repository.', 'delete_issue: Delete an issue in a repository.'],
  ['get_issue: Get an issue in a repository.', 'get_issue_comments: Get the comments on an issue in a repository.'],
  ['get_order: Get an order of the shop.', 'list_orders: List the orders of the shop.'],
  ['CreateKey: POST /Accounts/Keys.json', 'UpdateKey: POST /Accounts/Keys/{Sid}.json'],
  [
    'ListUsageLastMonth: GET /v2/Accounts/Usage/Records/LastMonth.json',
    'ListUsageAllTime: GET /v2/Accounts/Usage/Records/AllTime.json',
  ],
  ['fetch_access_list: Fetch an instance of an access list.', 'list_access_lists: Retrieve a list of access lists.'],
  ['issues_get_label: Get a label for a repository.', 'issues_list_labels: List labels for a repository.'],
  ['revoke_role: Remove a role from a team.', 'revoke_all_roles: Remove all roles from a team.'],
  ['add_team: Deprecated. Add a team. It closes in May.', 'remove_team: Deprecated. Remove a team. It closes in May.'],
  ['lpush: Push a value onto the left of a list.', 'rpush: Push a value onto the right of a list.'],
  ['search_docs: Search the docs. For code, use find_docs.', 'find_docs: Search the docs.'],
  ['search_docs: Search the docs.', 'search_docs: Search the docs.'],
  ['get_weather: Gets the weather.', 'fetch_weather: Gets the weather. Same as get_weather, but for ships at sea.'],
])('tells %j from %j', (...lines) => {
  expect(allAtOnce(findLookAlikes(toolsOf(lines)))).toEqual([]);
});

it('reports many copies as one group', () => {
  const copies = toolsOf(Array.from({ length: 2000 }, (_, index) => `track_${index}: Looks up where a parcel is.`));
  expect(allAtOnce(findLookAlikes(copies)).map(({ followers }) => followers.length)).toEqual([1999]);
});

it('compares each tool with a bounded number of others, and still finds a distant twin', () => {
  const lines = Array.from({ length: 3000 }, (_, index) => `get_k${index}: Gets the k${index} report of the shop.`);
  const compare = vi.spyOn(likeness, 'likeness');
  const groups = allAtOnce(findLookAlikes(toolsOf([...lines, 'fetch_k0: Fetches the k0 report of the shop.'])));
  expect(groups).toMatchObject([{ leader: 0, followers: [3000] }]);
  expect(compare).toHaveBeenCalled();
  expect(compare.mock.calls.length).toBeLessThan(lines.length * 25);
});
