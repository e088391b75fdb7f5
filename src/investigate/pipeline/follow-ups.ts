// Use and revocation go on after a verdict and never alter it, so they are looked up when a result is read.
import { groupBy } from '../../core/values.js';
import { activityOf, mixedActivity, subjectsIn, usersOf, writesThatTookFrom } from '../../store/aftermath.js';
import type { Db } from '../../store/tables.js';
import { changesOf } from '../../store/writes.js';
import { followUpOf, subjectsOf } from '../answer/follow-up.js';
import type { Change } from '../cluster/change.js';
import { compareTimes } from '../history/order.js';
import type { Membership } from '../sources/events.js';
import { activitiesIn, unpack, type UserActivity } from './activity.js';
import { FOLLOWED_LOSSES, FOLLOWED_ROWS, FOLLOWED_SUBJECTS, LISTED_MEMBERS } from './limits.js';
import type { FollowUpFields } from './result.js';

export const NO_FOLLOW_UP: FollowUpFields = { use: [], revoked: [], members: {}, follow_up_complete: true };

/** Finds what followed one cluster's changes. Make one for each reading: it holds the latest activity as it was then. */
export class FollowUps {
  private constructor(
    private readonly db: Db,
    private readonly cluster: string,
    private readonly unsorted: Map<string, { activity: UserActivity }[]>,
    /** Most subjects were never seen and lost nothing, and need no query of their own. */
    private readonly subjects: { seen: Set<string>; losing: Set<string> },
  ) {}

  /** `gains` are those of all the changes that will be asked about. */
  static async read(db: Db, cluster: string, gains: readonly { subject: string }[]): Promise<FollowUps> {
    const gainers = [...new Set(gains.map(({ subject }) => subject))];
    const seen = await subjectsIn(db, 'memberships', cluster, gainers);
    const losing = await subjectsIn(db, 'losses', cluster, gainers);
    const pairs = activitiesIn(await mixedActivity(db, cluster)).flatMap((activity) =>
      subjectsOf(activity.user).map((subject) => ({ subject, activity })),
    );
    const unsorted = groupBy(pairs, ({ subject }) => subject);
    return new FollowUps(db, cluster, unsorted, { seen, losing });
  }

  async of(change: Change): Promise<FollowUpFields> {
    const { db, cluster } = this;
    const { seen, losing } = this.subjects;
    const subjects = [...new Set(change.gained.map(({ subject }) => subject))];
    const from = Date.parse(change.write.at);
    const activities: UserActivity[][] = [];
    const laterKeys = new Set<string>();
    const memberships: Membership[] = [];
    let complete = subjects.length <= FOLLOWED_SUBJECTS;
    for (const subject of subjects.slice(0, FOLLOWED_SUBJECTS)) {
      const rows = seen.has(subject) ? await activityOf(db, cluster, { subject, from, limit: FOLLOWED_ROWS }) : [];
      const losses = losing.has(subject)
        ? await writesThatTookFrom(db, cluster, { subject, from, limit: FOLLOWED_LOSSES })
        : [];
      activities.push(activitiesIn(rows), this.unsorted.get(subject)?.map(({ activity }) => activity) ?? []);
      for (const key of losses) laterKeys.add(key);
      memberships.push(...(await this.membersOf(subject)));
      complete &&= rows.length < FOLLOWED_ROWS && losses.length < FOLLOWED_LOSSES;
    }
    const later = await this.changesInOrder([...laterKeys]);
    const followUp = followUpOf(change, { requests: unpack(activities.flat()), later, memberships });
    return { ...followUp, follow_up_complete: complete };
  }

  private async changesInOrder(keys: string[]): Promise<Change[]> {
    const changes = [...(await changesOf(this.db, this.cluster, keys)).values()].map(
      (json) => JSON.parse(json) as Change,
    );
    return changes.sort((one, other) => compareTimes(one.write, other.write));
  }

  private async membersOf(subject: string): Promise<Membership[]> {
    if (!subject.startsWith('Group:')) return [];
    const groups = [subject.slice('Group:'.length)];
    return (await usersOf(this.db, this.cluster, subject, LISTED_MEMBERS)).map((username) => ({ username, groups }));
  }
}
