// Use and revocation go on after a verdict and never alter it, so they are looked up when a result is read.
import { activityOf, usersOf, writesThatTookFrom } from '../../store/aftermath.js';
import type { Db } from '../../store/tables.js';
import { changesOf } from '../../store/writes.js';
import { followUpOf } from '../answer/follow-up.js';
import type { Change } from '../cluster/change.js';
import { compareTimes } from '../history/order.js';
import type { Membership, SensitiveRequest } from '../sources/events.js';
import type { PackedRequests } from './intake.js';
import { FOLLOWED_DELIVERIES, FOLLOWED_LOSSES, FOLLOWED_SUBJECTS, LISTED_MEMBERS } from './limits.js';
import type { FollowUpFields } from './result.js';

export const NO_FOLLOW_UP: FollowUpFields = { use: [], revoked: [], members: {}, follow_up_complete: true };

export async function findFollowUp(db: Db, cluster: string, change: Change): Promise<FollowUpFields> {
  const subjects = [...new Set(change.gained.map(({ subject }) => subject))];
  const from = Date.parse(change.write.at);
  const deliveries = new Map<string, string>();
  const laterKeys = new Set<string>();
  const memberships: Membership[] = [];
  let complete = subjects.length <= FOLLOWED_SUBJECTS;
  for (const subject of subjects.slice(0, FOLLOWED_SUBJECTS)) {
    const activity = await activityOf(db, cluster, { subject, from, limit: FOLLOWED_DELIVERIES });
    const losses = await writesThatTookFrom(db, cluster, { subject, from, limit: FOLLOWED_LOSSES });
    for (const { key, requests } of activity) deliveries.set(key, requests);
    for (const key of losses) laterKeys.add(key);
    memberships.push(...(await membersOf(db, cluster, subject)));
    complete &&= activity.length < FOLLOWED_DELIVERIES && losses.length < FOLLOWED_LOSSES;
  }
  const later = [...(await changesOf(db, cluster, [...laterKeys])).values()].map((json) => JSON.parse(json) as Change);
  later.sort((one, other) => compareTimes(one.write, other.write));
  const followUp = followUpOf(change, { requests: unpack(deliveries.values()), later, memberships });
  return { ...followUp, follow_up_complete: complete };
}

async function membersOf(db: Db, cluster: string, subject: string): Promise<Membership[]> {
  if (!subject.startsWith('Group:')) return [];
  const groups = [subject.slice('Group:'.length)];
  return (await usersOf(db, cluster, subject, LISTED_MEMBERS)).map((username) => ({ username, groups }));
}

function* unpack(deliveries: Iterable<string>): Generator<SensitiveRequest> {
  for (const json of deliveries) {
    const { user, requests } = JSON.parse(json) as PackedRequests;
    for (const request of requests) yield { ...request, user };
  }
}
