import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

export class Metrics {
  readonly registry = new Registry();
  readonly requests = this.counter('http_requests_total', 'Requests answered.', ['route', 'status']);
  readonly events = this.counter('audit_events_total', 'Audit events received.', ['cluster']);
  readonly writes = this.counter('rbac_writes_total', 'RBAC writes received, with repeats.', ['cluster']);
  readonly unreadable = this.counter('unreadable_events_total', 'Events that could not be read.', ['cluster']);
  readonly results = this.counter('results_total', 'Revisions finished by this process.', ['cluster', 'status']);
  readonly alerts = this.counter('alert_deliveries_total', 'Attempts to deliver an alert.', ['outcome']);
  readonly backlog = this.gauge('backlog', 'Writes and revisions that wait for a result, in the whole store.', []);
  readonly lastHeard = this.gauge('cluster_last_heard_timestamp_seconds', 'When a cluster last sent.', ['cluster']);
  readonly intakeSeconds = new Histogram({
    name: 'bollard_intake_seconds',
    help: 'Time from reading a delivery to its being durable.',
    registers: [this.registry],
  });

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }

  private counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `bollard_${name}`, help, labelNames, registers: [this.registry] });
  }

  private gauge(name: string, help: string, labelNames: string[]): Gauge {
    return new Gauge({ name: `bollard_${name}`, help, labelNames, registers: [this.registry] });
  }
}
