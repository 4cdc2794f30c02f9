import type { WebStep } from '../exchange.js';

/** Charges the request to its query's budget, before it takes a turn that another could use. */
export const counting: WebStep = async (exchange, next) => {
  if (!exchange.forRobots) exchange.visit.countRequest();
  return next(exchange);
};
