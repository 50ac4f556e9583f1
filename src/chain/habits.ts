import type { AppliedRule } from '../input/chain-schema.ts';

// Sources: upjet-aws and upjet-gcp are crossplane-contrib/provider-upjet-*, and provider-sql is crossplane-contrib's.
// tf-aws, tf-google and tf-azurerm are hashicorp/terraform-provider-*. aws-sdk is aws/aws-sdk-go-v2, and rds-guide is
// awsdocs/amazon-rds-user-guide. A deadline is the longer of Terraform's timeouts for creation and for an update.

const unless = 'applyImmediately';

/** What particular clouds and providers do, in the form of `applied` rules. A user's own rule comes before these. */
export const HABITS: readonly AppliedRule[] = [
  // RDS keeps a new class, version or storage for the maintenance window.
  // rds-guide doc_source/Overview.DBInstance.Modifying.md; tf-aws internal/service/rds/instance.go
  {
    match: { apiVersion: 'rds.aws.*upbound.io/*', kind: 'Instance' },
    deferred: {
      paths: [
        'allocatedStorage',
        'caCertIdentifier',
        'dbSubnetGroupName',
        'domain',
        'domainIamRoleName',
        'engineVersion',
        'iamDatabaseAuthenticationEnabled',
        'identifier',
        'instanceClass',
        'iops',
        'licenseModel',
        'multiAz',
        'networkType',
        'optionGroupName',
        'storageThroughput',
        'storageType',
      ],
      unless,
    },
    deadline: '80m',
  },
  // An RDS cluster keeps a new version, class or storage for the window.
  // rds-guide doc_source/modify-multi-az-db-cluster.md; tf-aws internal/service/rds/cluster.go
  {
    match: { apiVersion: 'rds.aws.*upbound.io/*', kind: 'Cluster' },
    deferred: {
      paths: [
        'allocatedStorage',
        'dbClusterInstanceClass',
        'engineVersion',
        'iamDatabaseAuthenticationEnabled',
        'iops',
      ],
      unless,
    },
    deadline: '2h',
  },
  // A member of an RDS cluster keeps a new class or certificate authority for the window.
  // rds-guide doc_source/Overview.DBInstance.Modifying.md; tf-aws internal/service/rds/cluster_instance.go
  {
    match: { apiVersion: 'rds.aws.*upbound.io/*', kind: 'ClusterInstance' },
    deferred: { paths: ['caCertIdentifier', 'instanceClass'], unless },
    deadline: '90m',
  },
  // A DocumentDB cluster keeps a new version or password for the window.
  // aws-sdk service/docdb/api_op_ModifyDBCluster.go; tf-aws website/docs/r/docdb_cluster.html.markdown
  {
    match: { apiVersion: 'docdb.aws.*upbound.io/*', kind: 'Cluster' },
    deferred: { paths: ['engineVersion', 'masterPasswordSecretRef'], unless },
    deadline: '2h',
  },
  // A DocumentDB instance keeps a new class for the window, and takes a new certificate only as it restarts.
  // aws-sdk service/docdb/api_op_ModifyDBInstance.go; tf-aws website/docs/r/docdb_cluster_instance.html.markdown
  {
    match: { apiVersion: 'docdb.aws.*upbound.io/*', kind: 'ClusterInstance' },
    deferred: { paths: ['caCertIdentifier', 'instanceClass'], unless },
    deadline: '90m',
  },
  // A Neptune cluster may take two hours. Its new version is taken to wait for the window, as in RDS and DocumentDB.
  // tf-aws website/docs/r/neptune_cluster.html.markdown
  {
    match: { apiVersion: 'neptune.aws.*upbound.io/*', kind: 'Cluster' },
    deferred: { paths: ['engineVersion'], unless },
    deadline: '2h',
  },
  // A Neptune instance keeps a new class for the window.
  // aws-sdk service/neptune/api_op_ModifyDBInstance.go; tf-aws website/docs/r/neptune_cluster_instance.html.markdown
  {
    match: { apiVersion: 'neptune.aws.*upbound.io/*', kind: 'ClusterInstance' },
    deferred: { paths: ['instanceClass'], unless },
    deadline: '90m',
  },
  // ElastiCache keeps changes of a cluster's nodes for the window.
  // aws-sdk service/elasticache/api_op_ModifyCacheCluster.go; tf-aws website/docs/r/elasticache_cluster.html.markdown
  {
    match: { apiVersion: 'elasticache.aws.*upbound.io/*', kind: 'Cluster' },
    deferred: { paths: ['engineVersion', 'nodeType', 'numCacheNodes'], unless },
    deadline: '80m',
  },
  // ElastiCache keeps these changes of a group for the window. Newer providers show most in atProvider while they wait.
  // tf-aws internal/service/elasticache/replication_group.go
  {
    match: { apiVersion: 'elasticache.aws.*upbound.io/*', kind: 'ReplicationGroup' },
    deferred: {
      paths: [
        'automaticFailoverEnabled',
        'clusterMode',
        'engine',
        'engineVersion',
        'logDeliveryConfiguration',
        'nodeType',
        'transitEncryptionEnabled',
        'transitEncryptionMode',
      ],
      unless,
    },
    deadline: '1h',
  },
  // A broker takes these changes when it reboots: in the window, or at once if the provider is told to reboot it.
  // tf-aws internal/service/mq/broker.go
  {
    match: { apiVersion: 'mq.aws.*upbound.io/*', kind: 'Broker' },
    deferred: {
      paths: [
        'configuration',
        'dataReplicationMode',
        'engineVersion',
        'hostInstanceType',
        'logs',
        'resourceShareArns',
        'user',
      ],
      unless,
    },
  },
  // DMS keeps a new class, version, size or standby for the window.
  // tf-aws internal/service/dms/replication_instance.go
  {
    match: { apiVersion: 'dms.aws.*upbound.io/*', kind: 'ReplicationInstance' },
    deferred: { paths: ['allocatedStorage', 'engineVersion', 'multiAz', 'replicationInstanceClass'], unless },
    deadline: '40m',
  },
  // Redshift resizes at once, but keeps a new track for the window whatever applyImmediately says.
  // aws-sdk service/redshift/api_op_ModifyCluster.go; tf-aws website/docs/r/redshift_cluster.html.markdown
  {
    match: { apiVersion: 'redshift.aws.*upbound.io/*', kind: 'Cluster' },
    deferred: { paths: ['maintenanceTrackName'] },
    deadline: '75m',
  },
  // An upgrade of an EKS control plane may take an hour. tf-aws internal/service/eks/cluster.go
  { match: { apiVersion: 'eks.aws.*upbound.io/*', kind: 'Cluster' }, deadline: '1h' },
  // Replacing the nodes of an EKS group may take an hour. tf-aws website/docs/r/eks_node_group.html.markdown
  { match: { apiVersion: 'eks.aws.*upbound.io/*', kind: 'NodeGroup' }, deadline: '1h' },
  // An update of a DynamoDB table, such as a new index, may take an hour. tf-aws internal/service/dynamodb/table.go
  { match: { apiVersion: 'dynamodb.aws.*upbound.io/*', kind: 'Table' }, deadline: '1h' },
  // The expected owner only guards the provider's calls, and is dropped from every diff.
  // upjet-aws config/namespaced/s3/config.go
  {
    match: { apiVersion: 's3.aws.*upbound.io/*', kind: 'BucketLifecycleConfiguration' },
    ignore: ['expectedBucketOwner'],
  },

  // GKE's minMasterVersion only repeats the spec, and masterVersion tells what runs.
  // tf-google google/services/container/resource_container_cluster.go
  {
    match: { apiVersion: 'container.gcp.*upbound.io/*', kind: 'Cluster' },
    map: { minMasterVersion: 'masterVersion' },
    deadline: '90m',
  },
  // A pool's first size is dropped from the diff once it exists. upjet-gcp config/namespaced/container/config.go;
  // tf-google google/services/container/resource_container_node_pool.go
  {
    match: { apiVersion: 'container.gcp.*upbound.io/*', kind: 'NodePool' },
    ignore: ['initialNodeCount'],
    deadline: '2h',
  },
  // Cloud SQL may take an hour and a half. tf-google google/services/sql/resource_sql_database_instance.go
  { match: { apiVersion: 'sql.gcp.*upbound.io/*', kind: 'DatabaseInstance' }, deadline: '90m' },
  // A launch stage only permits previews, and reads back as the stage in use. upjet-gcp
  // config/namespaced/cloudrun/config.go; tf-google google/services/cloudrunv2/resource_cloud_run_v2_service.go
  { match: { apiVersion: 'cloudrun.gcp.*upbound.io/*', kind: 'V2*' }, ignore: ['launchStage'] },

  // AKS may take an hour and a half. tf-azurerm internal/services/containers/kubernetes_cluster_resource.go
  { match: { apiVersion: 'containerservice.azure.*upbound.io/*', kind: 'KubernetesCluster' }, deadline: '90m' },
  // An AKS pool may take an hour. tf-azurerm internal/services/containers/kubernetes_cluster_node_pool_resource.go
  { match: { apiVersion: 'containerservice.azure.*upbound.io/*', kind: 'KubernetesClusterNodePool' }, deadline: '1h' },
  // Making or scaling an Azure Redis cache may take hours. tf-azurerm internal/services/redis/redis_cache_resource.go
  { match: { apiVersion: 'cache.azure.*upbound.io/*', kind: 'RedisCache' }, deadline: '3h' },
  // A MySQL server may take two hours. tf-azurerm internal/services/mysql/mysql_flexible_server_resource.go
  { match: { apiVersion: 'dbformysql.azure.*upbound.io/*', kind: 'FlexibleServer' }, deadline: '2h' },
  // A PostgreSQL server may take an hour. tf-azurerm internal/services/postgres/postgresql_flexible_server_resource.go
  { match: { apiVersion: 'dbforpostgresql.azure.*upbound.io/*', kind: 'FlexibleServer' }, deadline: '1h' },

  // An update alters only a database's owner, connection settings and isTemplate.
  // provider-sql pkg/controller/namespaced/postgresql/database/reconciler.go
  {
    match: { apiVersion: 'postgresql.sql.*crossplane.io/*', kind: 'Database' },
    createOnly: ['encoding', 'lcCType', 'lcCollate', 'strategy', 'tablespace', 'template'],
  },
  // An extension's update does nothing, so it is never upgraded. Its schema is not even used at creation.
  // provider-sql pkg/controller/namespaced/postgresql/extension/reconciler.go
  { match: { apiVersion: 'postgresql.sql.*crossplane.io/*', kind: 'Extension' }, createOnly: ['schema', 'version'] },
  // Only a new role counts as a difference in a schema, so a change of revokePublicOnSchema alone starts no update.
  // provider-sql pkg/controller/namespaced/postgresql/schema/reconciler.go
  { match: { apiVersion: 'postgresql.sql.*crossplane.io/*', kind: 'Schema' }, createOnly: ['revokePublicOnSchema'] },
  // A Keycloak user's first password is left out of every diff after its creation.
  // keycloak/terraform-provider-keycloak provider/resource_keycloak_user.go
  { match: { apiVersion: 'user.keycloak.*crossplane.io/*', kind: 'User' }, createOnly: ['initialPassword'] },
];
