# R's answers for imputation, pooling, paired accuracy and several outcomes, on synthetic data.
# Run it in this folder: Rscript studies.R
suppressMessages({
  library(jsonlite); library(mice); library(metafor); library(lme4); library(VGAM); library(pROC)
})
set.seed(2027)
flat <- function(...) I(unname(c(..., recursive = TRUE)))
out <- list()

# Rubin's rules, and the D2 rule.
auc <- c(0.81, 0.84, 0.8, 0.86, 0.83, 0.82); se <- c(0.04, 0.037, 0.042, 0.033, 0.038, 0.04)
by_rubin <- function(q, u, back = identity, stretch = function(x) 1) {
  p <- pool.scalar(q, u, n = 120, k = 1); half <- qt(0.975, p$df) * sqrt(p$t)
  flat(back(p$qbar), sqrt(p$t) * stretch(back(p$qbar)), back(p$qbar + c(-half, half)), p$df, p$fmi)
}
chi <- c(6.1, 9.4, 4.8, 7.7, 11.2, 5.5)
out$rubin <- list(
  value = auc, se = se, natural = by_rubin(auc, se^2),
  logit = by_rubin(qlogis(auc), (se / (auc * (1 - auc)))^2, plogis, function(x) x * (1 - x)),
  log = by_rubin(log(auc), (se / auc)^2, exp, identity), chi_square = chi,
  d2 = flat(with(mitml:::.D2(chi, 3), pf(F, k, v, lower.tail = FALSE))))

# A marker that is missing more often with the event, imputed by mice.
n <- 300; y <- rbinom(n, 1, 0.4); age <- round(rnorm(n, 46 + 9 * y, 12)); shared <- rnorm(n)
a <- round(exp(3.2 + 1.3 * y + 0.7 * shared + rnorm(n, 0, 0.9)), 1)
b <- round(exp(3.6 + 0.01 * age + 0.6 * y + 0.3 * shared + rnorm(n, 0, 0.4)), 1)
a[runif(n) < 0.05 + 0.25 * y] <- NA; b[runif(n) < plogis(-2 + 0.05 * (age - 50))] <- NA
d <- data.frame(y, age, a = log(a), b = log(b))
sets <- complete(mice(d, m = 400, maxit = 10, printFlag = FALSE), "all")
pooled_auc <- function(column, shift = 0) {
  each <- sapply(sets, function(s) {
    x <- s[[column]] + shift * is.na(d[[column]])
    r <- roc(y, x, levels = 0:1, direction = "<"); c(r$auc, var(r))
  })
  p <- pool.scalar(qlogis(each[1, ]), each[2, ] / (each[1, ] * (1 - each[1, ]))^2, n = n, k = 1)
  flat(plogis(p$qbar), sqrt(p$t) * dlogis(p$qbar))
}
gap <- function(x) ifelse(is.na(x), -1, x)
out$gaps <- list(y = y, age = age, a = gap(a), b = gap(b), auc_a = pooled_auc("a"),
                 auc_b = pooled_auc("b"), auc_a_halved = pooled_auc("a", log(0.5)))

# Seven centres, the last without events.
make <- function(centre, n, mean, a, b) {
  lp <- rnorm(n, mean, 1.9)
  data.frame(centre, risk = signif(plogis(lp), 3), y = rbinom(n, 1, plogis(a + b * lp)))
}
p <- do.call(rbind, Map(make, 1:7, c(300, 260, 240, 200, 160, 120, 30), c(-0.7, -2.1, -1.5, -2.4, -0.5, -1.4, -4),
                        c(0.5, -0.6, 0.4, -0.4, -0.5, 0.7, -20), c(1.3, 0.6, 0.7, 1.1, 1, 1.4, 1)))
knots <- qlogis(c(0.02, 0.2, 0.8))
cube <- function(x, k) pmax(x - knots[k], 0)^3
bend <- function(x) cube(x, 1) - (cube(x, 2) * (knots[3] - knots[1]) - cube(x, 3) * (knots[2] - knots[1])) / (knots[3] - knots[2])
tight <- glm.control(epsilon = 1e-13, maxit = 100)
s <- as.data.frame(t(sapply(split(p, p$centre), function(d) {
  high <- d$risk >= 0.1; d$lp <- qlogis(d$risk)
  counts <- c(n = nrow(d), events = sum(d$y), expected = sum(d$risk), tp = sum(high & d$y), tn = sum(!high & !d$y))
  rest <- setNames(rep(NA, 8), c("auc", "auc_se", "slope", "slope_se", "large", "large_se", "curve", "curve_se"))
  if (any(d$y == 1)) {
    r <- roc(d$y, d$risk, levels = 0:1, direction = "<")
    fit <- function(f) glm(f, binomial, d, control = tight)
    at <- predict(fit(y ~ lp + bend(lp)), data.frame(lp = qlogis(0.3)), se.fit = TRUE)
    rest[] <- c(r$auc, sqrt(var(r)), coef(summary(fit(y ~ lp)))[2, 1:2],
                coef(summary(fit(y ~ offset(lp))))[1, 1:2], at$fit, at$se.fit)
  }
  c(counts, rest)
})))
six <- s[1:6, ]
by_reml <- function(y, se, back = identity) {
  f <- rma(y, sei = se, test = "adhoc", control = list(threshold = 1e-12, maxiter = 1000))
  half <- qt(0.975, f$k - 2) * sqrt(f$tau2 + f$se^2)
  flat(back(c(f$b, f$ci.lb, f$ci.ub, c(f$b) + c(-half, half))), f$tau2, f$I2 / 100, f$QEp, weights(f) / 100, back(blup(f)$pred))
}
mixed <- function(parts) {
  long <- with(s, data.frame(centre = 1:7, part = factor(rep(c("sens", "spec", "prev"), each = 7), parts),
                             yes = c(tp, tn, events), all = c(events, n - events, n)))
  fit <- function(f) suppressMessages(glmer(f, subset(long, !is.na(part) & all > 0), binomial, control = glmerControl(
    "bobyqa", tolPwrss = 1e-12, optCtrl = list(rhoend = 1e-10), check.nobs.vs.nRE = "ignore")))
  f <- fit(cbind(yes, all - yes) ~ 0 + part + (0 + part | centre))
  singular <- isSingular(f)
  if (singular) f <- fit(as.formula(paste("cbind(yes, all - yes) ~ 0 + part", paste0("+ (0 + dummy(part, '", parts, "') | centre)", collapse = ""))))
  v <- if (singular) diag(unlist(VarCorr(f))) else VarCorr(f)$centre
  list(mean = fixef(f), of_mean = as.matrix(vcov(f)), between = matrix(v, length(parts)), singular = singular)
}
two <- mixed(c("sens", "spec")); three <- mixed(c("sens", "spec", "prev"))
net <- function(x) x[1] * x[3] - (1 - x[2]) * (1 - x[3]) / 9
new <- plogis(MASS::mvrnorm(2e5, three$mean, three$between + three$of_mean)); drawn <- apply(new, 1, net)
poisson <- glmer(events ~ (1 | centre) + offset(log(expected)), cbind(s, centre = 1:7), poisson, control = glmerControl("bobyqa", tolPwrss = 1e-12))
out$centres <- c(as.list(p), as.list(s[1:5]), list(
  aucs = six$auc, auc_ses = six$auc_se,
  auc = with(six, by_reml(qlogis(auc), auc_se / (auc * (1 - auc)), plogis)),
  observed_expected = with(six, by_reml(log(events / expected), sqrt((1 - events / n) / events), exp)),
  slope = by_reml(six$slope, six$slope_se), in_the_large = by_reml(six$large, six$large_se),
  curve_at_30 = by_reml(six$curve, six$curve_se, plogis), singular = flat(two$singular + 0, three$singular + 0),
  bivariate = flat(plogis(two$mean), sqrt(diag(two$of_mean)) * dlogis(two$mean), diag(two$between)),
  net_benefit = flat(net(plogis(three$mean))),
  new_centre = flat(quantile(drawn, c(0.025, 0.975)), mean(drawn > pmax(0, new[, 3] - (1 - new[, 3]) / 9))),
  poisson = flat(exp(fixef(poisson)), sqrt(vcov(poisson)[1]) * exp(fixef(poisson)), VarCorr(poisson)$centre[1])))

# Four outcomes.
n <- 160; softmax <- function(l) exp(cbind(0, l)) / rowSums(exp(cbind(0, l)))
l <- rep(c(-0.9, -1.2, -1.4), each = n) + outer(rnorm(n), c(1, 1.7, 2.3)) + matrix(rnorm(3 * n, 0, 0.9), n)
kind <- apply(softmax(0.2 + 0.85 * l), 1, function(p) sample(4, 1, prob = p))
q <- signif(softmax(l), 4); l <- log(q[, -1] / q[, 1]); colnames(l) <- c("a", "b", "c")
own <- c(list(`(Intercept)` = diag(3)), setNames(lapply(1:3, function(k) diag(3)[, k, drop = FALSE]), colnames(l)))
frame <- data.frame(y = factor(kind), l)
slopes <- vglm(y ~ a + b + c, multinomial(refLevel = 1), frame, constraints = own, epsilon = 1e-12)
large <- vglm(y ~ 1, multinomial(refLevel = 1), frame, offset = l, epsilon = 1e-12)
out$outcomes <- list(kind = kind - 1, p0 = q[, 1], p1 = q[, 2], p2 = q[, 3], p3 = q[, 4],
                     slopes = flat(rbind(coef(slopes), sqrt(diag(vcov(slopes))))[, 4:6]),
                     in_the_large = flat(rbind(coef(large), sqrt(diag(vcov(large))))))

writeLines(toJSON(out, digits = I(12)), "studies.json")
