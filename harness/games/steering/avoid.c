#include "games/steering/avoid.h"

enum {
    FINE = 1 << 18,             /* an urgency of one: a collision on the next frame */
    HORIZON = 120,              /* frames: a later collision costs nothing */
    TOUCHING = 60,              /* millimetres: a nearer hazard counts as this far, which keeps its cone finite */
    WIDEST_TURN = RBK_TURN / 6, /* aside, for one who is about to collide... */
    HALF_TURN_TIME = 15,        /* ...and half of that for one who has this many frames */
    GRID_REACH = 16             /* samples on each side of the grid's centre */
};

/* What a sample costs. The first three are for each millimetre a frame. */
enum {
    DETOUR_COST = 16, /* away from the aim */
    SWERVE_COST = 5,  /* away from the present velocity */
    DAWDLE_COST = 8,  /* slower than the aim: without it, standing in a pocket beats walking out */
    URGENCY_COST = 4  /* times the top speed, for each collision a second */
};

/* A linear function of the sampled velocity. */
typedef struct slope {
    int32_t x, z, base;
} slope;

/* The velocities that lead to a collision are those for which both edges are positive. */
typedef struct cone {
    slope edges[2];
    int32_t depth; /* in 16ths: the distance over twice the radius */
} cone;

typedef struct search {
    const rbk_avoidance *query;
    cone cones[RBK_MAX_HAZARDS];
    rbk_vector aim; /* the wanted velocity, turned aside as far as it is blocked */
    int32_t pace;   /* its length */
    rbk_choice best;
    int32_t least; /* its penalty */
} search;

/* With u the closing speed, w the speed across, d the distance, r the radius and L the length of a tangent, one over
 * the time to collision is d u / L^2 + sqrt((r u / L^2)^2 - (w / L)^2). The edges are the two factors under that root.
 * Taking the lesser for the root is exact head on and at a graze, and leaves a sample no root and no division. */
static cone cone_of(const rbk_avoidance *query, const rbk_hazard *hazard) {
    int64_t actual = rbk_max(rbk_norm(hazard->offset), 1);
    int64_t radius =
        rbk_max((int32_t)(hazard->radius < actual - TOUCHING ? hazard->radius : actual - TOUCHING), TOUCHING);
    int64_t distance = actual > radius + TOUCHING ? actual : radius + TOUCHING;
    int64_t square = distance * distance - radius * radius, tangent = rbk_root((uint64_t)square);
    /* Against one who yields, only half of a change is this one's to make. */
    int64_t gain = (int64_t)FINE * (hazard->yields ? 2 : 1), x = hazard->offset.x, z = hazard->offset.z;
    rbk_vector apex = hazard->yields ? rbk_times(rbk_plus(query->velocity, hazard->velocity), 1, 2) : hazard->velocity;
    cone made = {.depth = (int32_t)(8 * distance / radius)};
    for (int32_t i = 0; i < 2; i++, tangent = -tangent) {
        rbk_vector normal = {(int32_t)(gain * (radius * x - tangent * z) / (square * actual)),
                             (int32_t)(gain * (radius * z + tangent * x) / (square * actual))};
        made.edges[i] = (slope){normal.x, normal.z, (int32_t)-rbk_dot(normal, apex)};
    }
    return made;
}

/* Within 7% of the true length. */
static int32_t rough_distance(rbk_vector a, rbk_vector b) {
    int32_t x = rbk_abs(a.x - b.x), z = rbk_abs(a.z - b.z);
    return rbk_max(x, z) + rbk_min(x, z) * 3 / 8;
}

/* One over the frames until a collision; 0 if there is none. */
static int32_t urgency_in(const cone *danger, rbk_vector velocity) {
    int32_t a = danger->edges[0].x * velocity.x + danger->edges[0].z * velocity.z + danger->edges[0].base;
    int32_t b = danger->edges[1].x * velocity.x + danger->edges[1].z * velocity.z + danger->edges[1].base;
    int32_t inside = rbk_min(a, b);
    return inside > 0 ? rbk_min((a + b) * danger->depth / 16 + inside, FINE) : 0;
}

static void try_velocity(search *self, rbk_vector velocity) {
    const rbk_avoidance *query = self->query;
    self->best.samples++;
    if (rbk_dot(velocity, velocity) > (int64_t)(query->speed + 1) * (query->speed + 1))
        return;
    int32_t penalty = DETOUR_COST * rough_distance(velocity, self->aim) +
                      SWERVE_COST * rough_distance(velocity, query->velocity) +
                      DAWDLE_COST * rbk_max(self->pace - rough_distance(velocity, (rbk_vector){0}), 0);
    if (penalty >= self->least)
        return;
    int32_t urgency = 0;
    for (int32_t i = 0; i < query->hazard_count; i++)
        urgency = rbk_max(urgency, urgency_in(&self->cones[i], velocity) - FINE / HORIZON);
    penalty += urgency * query->speed * URGENCY_COST / (FINE / 60);
    if (penalty < self->least) {
        self->least = penalty;
        self->best.velocity = velocity;
    }
}

/* Returns whether anything is in the way. If all who are blocked keep right, nobody dithers, and a jam turns like a
 * roundabout until it comes apart. What stands fast is passed on the nearer side. */
static bool begin(search *self, const rbk_avoidance *query) {
    self->query = query;
    self->best = (rbk_choice){query->wanted, 1};
    self->least = INT32_MAX;
    const rbk_hazard *first = NULL;
    int32_t urgency = 0;
    for (int32_t i = 0; i < query->hazard_count; i++) {
        self->cones[i] = cone_of(query, &query->hazards[i]);
        int32_t own = urgency_in(&self->cones[i], query->wanted) - FINE / HORIZON;
        first = own > urgency ? &query->hazards[i] : first;
        urgency = rbk_max(urgency, own);
    }
    if (!first)
        return false;
    int32_t turn = WIDEST_TURN * urgency / (urgency + FINE / HALF_TURN_TIME);
    rbk_vector ahead = query->wanted, right = {-ahead.z, ahead.x};
    if (!first->yields && rbk_dot(first->offset, right) > 0)
        turn = -turn;
    self->aim =
        rbk_times(rbk_plus(rbk_times(ahead, rbk_cosine(turn), 1), rbk_times(right, rbk_sine(turn), 1)), 1, RBK_UNIT);
    self->pace = rough_distance(self->aim, (rbk_vector){0});
    try_velocity(self, (rbk_vector){0, 0});
    return true;
}

/* Tries points on a circle, starting from `arm` and going round in equal turns. */
static void try_circle(search *self, rbk_vector centre, rbk_vector arm, int32_t radius, int32_t stride) {
    /* Sixteenths of a turn, in 256ths. */
    static const rbk_vector turns[] = {{256, 0},    {237, 98},  {181, 181},  {98, 237},   {0, 256},     {-98, 237},
                                       {-181, 181}, {-237, 98}, {-256, 0},   {-237, -98}, {-181, -181}, {-98, -237},
                                       {0, -256},   {98, -237}, {181, -181}, {237, -98}};
    for (const rbk_vector *turn = turns; turn < turns + RBK_COUNT(turns); turn += stride)
        try_velocity(self, (rbk_vector){centre.x + (arm.x * turn->x - arm.z * turn->z) * radius / (256 * 256),
                                        centre.z + (arm.x * turn->z + arm.z * turn->x) * radius / (256 * 256)});
}

rbk_choice rbk_avoid(const rbk_avoidance *query) {
    search self;
    if (!begin(&self, query))
        return self.best;
    rbk_vector centre = rbk_times(self.aim, 1, 4);
    rbk_vector arm = self.aim.x || self.aim.z ? rbk_resized(self.aim, 256) : (rbk_vector){256, 0};
    int32_t reach = query->speed * 3 / 4;
    try_velocity(&self, query->velocity);
    for (int32_t ring = 1; ring <= 3; ring++)
        try_circle(&self, centre, arm, reach * ring / 3, ring == 1 ? 2 : 1);
    for (int32_t radius = reach / 4; radius >= 2; radius /= 2)
        try_circle(&self, self.best.velocity, arm, radius, 2);
    return self.best;
}

rbk_choice rbk_avoid_on_grid(const rbk_avoidance *query) {
    search self;
    if (!begin(&self, query))
        return self.best;
    rbk_vector centre = rbk_times(self.aim, 1, 4);
    for (int32_t z = -GRID_REACH; z <= GRID_REACH; z++)
        for (int32_t x = -GRID_REACH; x <= GRID_REACH; x++)
            try_velocity(&self, rbk_plus(centre, rbk_times((rbk_vector){x, z}, query->speed * 3 / 4, GRID_REACH)));
    return self.best;
}
