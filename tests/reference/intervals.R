# Writes intervals.json: a synthetic cohort, three fits to it, and the 95% interval of each of the
# first rows' risks. Run it from this folder, with nnet and jsonlite installed.
set.seed(19)
n <- 200
d <- data.frame(x = round(rnorm(n, 5, 2), 1), marker = round(rlnorm(n, 3, 1), 1), sign = rbinom(n, 1, 0.3))
odds <- with(d, cbind(1, exp(-4 + 0.3 * x + 0.4 * log(marker)), exp(-5 + 0.8 * log(marker) + 1.5 * sign)))
d$kind <- apply(odds, 1, function(row) sample(3, 1, prob = row))
d$y <- as.integer(d$kind > 1)
shown <- d[1:40, ]
design <- model.matrix(~ x + log(marker) + sign, shown)
triangle <- function(v) lapply(seq_len(nrow(v)), function(i) I(unname(v[i, 1:i])))
limits <- function(logit, se) unname(plogis(logit + outer(se, qnorm(c(0.025, 0.975)))))
exact <- glm.control(epsilon = 1e-14, maxit = 100)

fit <- glm(y ~ x + log(marker) + sign, binomial, d, control = exact)
link <- predict(fit, shown, se.fit = TRUE)
logistic <- list(b = unname(coef(fit)), covariance = triangle(vcov(fit)), intervals = limits(link$fit, link$se.fit))

# The spread of each woman's own log odds over the refits, with no use of their covariance.
refits <- replicate(200, coef(update(fit, data = d[sample(n, replace = TRUE), ])))
bootstrap <- list(b = unname(coef(fit)), covariance = triangle(cov(t(refits))),
  intervals = limits(link$fit, apply(design %*% refits, 1, sd)))

# The delta method, with the gradient by central differences.
classes <- nnet::multinom(kind ~ x + log(marker) + sign, d, reltol = 1e-16, maxit = 5000, Hess = TRUE, trace = FALSE)
b <- c(t(coef(classes)))
intervals_of <- function(outcomes) {
  logit <- function(b) {
    odds <- exp(cbind(0, design %*% matrix(b, 4)))
    qlogis(rowSums(odds[, outcomes, drop = FALSE]) / rowSums(odds))
  }
  gradient <- apply(1e-5 * diag(8), 2, function(h) (logit(b + h) - logit(b - h)) / 2e-5)
  limits(logit(b), sqrt(rowSums(gradient %*% vcov(classes) * gradient)))
}
multinomial <- list(b = b, covariance = triangle(vcov(classes)),
  second_or_third = intervals_of(2:3), third = intervals_of(3), first_or_third = intervals_of(c(1, 3)))

jsonlite::write_json(list(cohort = as.list(d), logistic = logistic, bootstrap = bootstrap, multinomial = multinomial),
  "intervals.json", digits = I(13))
